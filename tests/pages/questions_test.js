// Tests the pictures of a study's extra questions against the JSON of the same command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { columnOf, pageTest, rotations, runAgain, scenario, textsCut, tryEverything, wordsOf } from "./browser.js";

const bestiary = scenario("bestiary/bestiary.toml");
const phone = { size: [390, 800] };
const rounded = (number) => String(Number(number.toPrecision(3))).replace("-", "−");
const seconds = (ms) => `${rounded(ms / 1000)}\u00a0s`;

/** The points of a chart's series, by the series' names. */
function seriesOf(page, name) {
  return page.evaluate((name) => {
    const { data } = Object.values(Chart.instances).find((one) => one.canvas.getAttribute("aria-label") === name);
    return Object.fromEntries(data.datasets.map((series) => [series.label, series.data.map(({ x, y }) => [x, y])]));
  }, name);
}

pageTest("weights are drawn on one scale", async (sandbox) => {
  const vary = ["--vary", "players.knight.attack_max+=10", "--vary", "npc.1.hp+=200"];
  const words = ["weights", scenario("sparring.toml"), "--metric", "time_to_kill_ms", "--runs", 40, ...vary];
  const { weights } = sandbox.json(...words, "--html", "a.html");
  const page = await sandbox.open("a.html", phone);
  assert.deepEqual(await columnOf(page, "Worth"), ["1", rounded(weights[1].worth)]);
  assert.deepEqual(await columnOf(page, "Effect"), [seconds(weights[0].delta), `+${seconds(weights[1].delta)}`]);
  const dots = await page
    .locator(".whisker .dot")
    .evaluateAll((all) =>
      all.map((dot) => parseFloat(dot.style.left) - parseFloat(dot.parentElement.style.getPropertyValue("--zero"))),
    );
  assert(Math.abs(dots[1] / dots[0] - weights[1].worth) < 0.001);
  assert.deepEqual((await runAgain(sandbox, page)).weights, weights);
  assert.deepEqual(await textsCut(page), []);
  await tryEverything(page);
});

pageTest("a pivot has its matrix, and the types that stand out", async (sandbox) => {
  const vary = ["--vary", "players.hero.base=warrior,rogue", "--vary", "spawn.foe.npc=1..6"];
  const { pivot } = sandbox.json("sweep", bestiary, "--pivot", ...vary, "--runs", 10, "--html", "a.html");
  const page = await sandbox.open("a.html");
  assert.deepEqual(
    await page.locator("section:first-child .grid td").allTextContents(),
    pivot.cells.flat().map(({ mean }) => seconds(mean)),
  );
  assert(pivot.outliers.length > 0);
  assert.deepEqual(
    await page.locator("section:first-child .sentences li").allTextContents(),
    pivot.outliers.map(({ text }) => text),
  );
  const { rogue } = await seriesOf(page, `${pivot.metric} by level`);
  assert.deepEqual(
    rogue.map(([, y]) => y),
    pivot.cells[1].map(({ mean }) => mean / 1000),
  );
  await tryEverything(page);
});

pageTest("a fitted table shows each row, and says why one was not fitted", async (sandbox) => {
  const words = ["tune", bestiary, "--vary", "npc.*.hp=10..300", "--target", "time_to_kill_ms=4000 + 200 * level"];
  const more = ["--with", "spawn.foe.npc={row}", "--runs", 64, "--tolerance", "10%"];
  const { rows, fitted } = sandbox.json(...words, "--each", ...more, "--html", "a.html");
  assert(fitted > 0 && fitted < rows.length);
  const page = await sandbox.open("a.html", phone);
  assert.deepEqual(
    await columnOf(page, "Fitted"),
    rows.map(({ value }) => String(value ?? "not fitted")),
  );
  assert.equal(await page.locator("section:first-child .sentences li").count(), rows.length - fitted);
  const { target } = await seriesOf(page, "time_to_kill_ms against its target");
  for (const [level, y] of target) assert.equal(y, (4000 + 200 * level) / 1000);
  assert.deepEqual((await runAgain(sandbox, page)).rows, rows);
  assert.deepEqual(await textsCut(page), []);
  await tryEverything(page);
  assert.match(sandbox.attempt(...words, "--html", "b.html").stderr, /--html draws a fitted table\. Add --each/);
});

pageTest("a run's meter has each skill's damage, outcomes, shields and resources", async (sandbox) => {
  sandbox.json("run", rotations, "--html", "a.html");
  const page = await sandbox.open("a.html", phone);
  const rowOf = async (skill) =>
    (await page.locator(".meter tr", { hasText: new RegExp(`^${skill}`) }).innerText()).replace(/\s+/g, " ");
  // Each of the two mages has a shield of 130, pays 120 and 80 of its 500 mana, and deals 5 in each of two pulses.
  assert.match(await rowOf("rain"), /^rain 20 67% .* 2 hit 4 \(100%\) · mana spent 160/);
  assert.match(await rowOf("warded"), /^warded 260 /);
  assert.match(await rowOf("swipe"), /^swipe 140 .*crit 2 \(100%\) · stopped by shields 60/);
  assert.deepEqual(await page.locator(".resource li").allTextContents(), ["spent 400", "left 600"]);
  const widths = await page
    .locator(".meter:last-of-type .damage")
    .evaluateAll((all) => all.map((bar) => parseFloat(bar.style.width)));
  assert.deepEqual(widths.map(Math.round), [100, Math.round((100 * 100) / 140)], "swipe, and the basic attack");
  assert.deepEqual(await textsCut(page), []);
  await tryEverything(page);
});

pageTest("a comparison's meter gives each tuning's differences, and prints whole", async (sandbox) => {
  const tries = ["--try", "skill.rain.power_percent=300", "--try", "status.warded.absorb=30"];
  sandbox.json("compare", rotations, "--by", "skill", ...tries, "--runs", 2, "--html", "a.html");
  const page = await sandbox.open("a.html", { colorScheme: "dark" });
  const cellOf = (skill, heading) =>
    page
      .locator(".meter tr", { hasText: new RegExp(`^${skill}`) })
      .locator(`[data-label=${heading}]`)
      .innerText();
  assert.deepEqual([await cellOf("rain", "Damage"), await cellOf("warded", "Absorbs")], ["60\n+40", "260\nthe same"]);
  await page.getByLabel("Tuning").selectOption({ index: 1 });
  assert.equal(await cellOf("warded", "Absorbs"), "60\n−200");
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], {
    input: await page.pdf({ format: "A4" }),
    encoding: "utf8",
  });
  assert.match(text, /Tuning\s+status\.warded\.absorb=30.*−200.*mana\s+spent\s+160/s);
});

pageTest("the lost runs are grouped, and a group's commands show its death", async (sandbox) => {
  const words = ["batch", scenario("sparring.toml"), "--set", "npc.1.hp=3400", "--why", "lose", "--runs", 30];
  const { losses } = sandbox.json(...words, "--html", "a.html");
  const [group] = losses.groups;
  const page = await sandbox.open("a.html", phone);
  const section = "section:first-child";
  assert.deepEqual(
    (await columnOf(page, "Runs", section)).slice(0, losses.groups.length),
    losses.groups.map(({ runs }) => String(runs)),
  );
  assert.deepEqual((await page.locator(`${section} .legend li`).allTextContents()).slice(0, 2), [
    `${losses.won} won`,
    `${losses.lost} lost`,
  ]);
  const text = await page.innerText(section);
  assert(text.includes(`A player dies in ${losses.wins_with_a_death} of ${losses.won} wins.`));
  assert(text.includes(`at any time: ${group.wins_with_this_death} of ${losses.won}.`));
  const damage = Math.round(group.last_seconds[0].damage).toLocaleString("en");
  assert.equal((await columnOf(page, "Mean HP", ".loss"))[0], damage);
  assert.deepEqual(await textsCut(page), []);
  await tryEverything(page);

  const lines = (await page.locator(".loss pre").first().textContent()).split("\n");
  for (const line of lines) sandbox.attempt(...wordsOf(line)); // the run fails the scenario's expectation
  const viewer = await sandbox.open(`seed-${group.seed}.html`);
  assert.equal(
    await viewer.evaluate(() => viewer.seekBar.lanes[0].playerDeaths[0] * viewer.data.tick_ms),
    group.time_ms.p50,
  );
});
