// Tests the pictures of a study's extra questions against the JSON of the same command.

import assert from "node:assert/strict";
import { columnOf, pageTest, runAgain, scenario, textsCut, tryEverything } from "./browser.js";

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
