// Tests the viewer's controls, and checks what it shows against `npcsim inspect` and `npcsim diff`.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { actorsInspected, actorsShown, goToLink, recordAndView, scenario, settled, pageTest } from "./browser.js";

const tickOf = (page) => page.evaluate(() => viewer.tick);
const record = (sandbox, name, file, ...more) => sandbox.json("run", scenario(name), "--record", file, ...more);

async function goTo(page, tick) {
  await page.getByLabel("Go to tick").fill(String(tick));
  await page.getByLabel("Go to tick").blur();
  await settled(page);
}

async function clickCell(page, { x, y }) {
  const position = await page.evaluate(
    ([x, y]) => ({ x: viewer.camera.screenX(x), y: viewer.camera.screenY(y) }),
    [x, y],
  );
  await page.locator(".map canvas").first().click({ position });
  await settled(page);
}

pageTest("scrubbing back and forth shows what inspect does", async (sandbox) => {
  record(sandbox, "siege/siege.toml", "a.npcr");
  sandbox.npcsim("view", "a.npcr", "-o", "a.html");
  const page = await sandbox.open("a.html");
  const box = await page.getByRole("slider").boundingBox();
  await page.mouse.move(box.x + 100, box.y + 30);
  await page.mouse.down();
  for (const share of [0.8, 0.3, 0.55, 1.2]) {
    await page.mouse.move(box.x + box.width * share, box.y + 30);
    await settled(page);
    const tick = await tickOf(page);
    assert(Math.abs(tick / 3600 - Math.min(share, 1)) < 0.03);
    assert.deepEqual(await actorsShown(page), actorsInspected(sandbox, "a.npcr", tick));
  }
  const lane = await page.evaluate(() => viewer.seekBar.lanes[0]);
  const { metrics } = sandbox.json("inspect", "a.npcr");
  assert.deepEqual([lane.npcDeaths.length, lane.playerDeaths.length], [metrics.npc_deaths, metrics.player_deaths]);
  assert(lane.milestones.some((mark) => mark.text === "Castellan dies"));
});

pageTest("a click selects an actor, and the link brings it back", async (sandbox) => {
  record(sandbox, "boss/boss.toml", "a.npcr");
  sandbox.npcsim("view", "a.npcr", "-o", "a.html");
  const page = await sandbox.open("a.html", { colorScheme: "dark" });
  await goTo(page, 880);
  assert.deepEqual(await actorsShown(page), actorsInspected(sandbox, "a.npcr", 880), "with summons");
  const [drake] = sandbox.json("inspect", "a.npcr", "--tick", 880, "--id", 100).actors;
  await clickCell(page, drake);
  assert.match(await page.textContent("#selected h2"), /^Drake 100/);
  assert(String(await page.textContent("[data-fact=Cell]")).startsWith(`(${drake.x}, ${drake.y})`));
  assert.equal(await page.textContent("[data-fact=Ranges]"), "alert 12, leash 40");
  const hate = Object.keys(drake)
    .filter((field) => /^hate.*hate$/.test(field))
    .map((field) => drake[field]);
  assert.deepEqual(
    await page.locator(".hate .number").allTextContents(),
    hate.sort((a, b) => b - a).map((one) => one.toLocaleString("en")),
  );
  assert.match(await page.textContent("#selected"), /→ attack: in range/);

  await page.waitForURL(/#tick=880&id=100$/);
  const again = await sandbox.open("a.html", { link: new URL(page.url()).hash });
  assert.equal(await again.textContent("#selected"), await page.textContent("#selected"));
  const mangled = await sandbox.open("a.html", { link: "#tick=1e99&id=7&scene=none&view=a,b" });
  assert.equal(await tickOf(mangled), sandbox.json("inspect", "a.npcr").ticks);
});

pageTest("the keyboard plays and steps, and the pointer zooms and pans", async (sandbox) => {
  record(sandbox, "leash.toml", "a.npcr");
  sandbox.npcsim("view", "a.npcr", "-o", "a.html");
  const page = await sandbox.open("a.html");
  for (const [key, tick] of [
    ["ArrowRight", 2],
    ["Shift+ArrowRight", 22],
    ["ArrowLeft", 21],
    ["End", 600],
    ["Home", 1],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await tickOf(page), tick);
  }
  for (const key of ["n", "n", ...Array(6).fill("ArrowUp"), "Space"]) await page.keyboard.press(key);
  await page.waitForFunction(() => viewer.tick === 600 && !viewer.isPlaying);
  await settled(page);
  assert.match(await page.textContent("#selected"), /→ return: leashed/);

  const view = () => page.evaluate(() => ({ x: viewer.camera.x, scale: viewer.camera.scale }));
  const before = await view();
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  assert(Math.abs((before.x - (await view()).x) * before.scale - 100) < 1);
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((scale) => viewer.camera.scale > scale, before.scale);
});

pageTest("two recordings jump to the divergence that diff reports", async (sandbox) => {
  record(sandbox, "siege/siege.toml", "a.npcr", "--duration", "1m");
  sandbox.json(
    "run",
    "--from",
    "a.npcr",
    "--at",
    "20s",
    "--duration",
    "50s",
    "--set",
    "npc.1.attack_max+=9",
    "--record",
    "b.npcr",
  );
  const diff = sandbox.json("diff", "a.npcr", "b.npcr");
  sandbox.npcsim("view", "a.npcr", "b.npcr", "-o", "a.html");
  const page = await sandbox.open("a.html");
  const marked = () =>
    page.evaluate(() =>
      viewer.mapViews.map((mapView) =>
        [...mapView.actors.values()].filter((actor) => actor.differs).map((actor) => actor.id),
      ),
    );
  assert.equal(await tickOf(page), diff.tick, "the page opens there");
  await page.keyboard.press("Home");
  await page.getByRole("button", { name: "First divergence" }).click();
  await page.waitForFunction(() => viewer.tick > 1);
  await settled(page);
  assert.equal(await tickOf(page), diff.tick);
  const ids = [...new Set(diff.differences.map((field) => field.id))];
  assert.deepEqual(await marked(), [ids, ids]);
  assert.equal(await page.locator("#selected .differs").count(), 2);
  assert.match(await page.textContent("#divergence"), /npc\.1\.attack_max/);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await marked(), [[], []]);
  await page.keyboard.press("End");
  assert.deepEqual(await actorsShown(page, 0), actorsInspected(sandbox, "a.npcr", 1200));
  assert.deepEqual(await actorsShown(page, 1), actorsInspected(sandbox, "b.npcr", 1000));
});

pageTest("a scene and a window pick a part, even of only hashes, and the page says what it lacks", async (sandbox) => {
  record(sandbox, "dungeon/dungeon.toml", "a.npcr", "--detail", "hash");
  const { stderr } = sandbox.npcsim(
    "view",
    "a.npcr",
    "--scene",
    "tomb",
    "--from",
    "1m",
    "--to",
    "150s",
    "-o",
    "part.html",
  );
  const part = await sandbox.open("part.html");
  for (const text of [stderr, await part.textContent(".notice")])
    assert.match(text, /leaves out 1 of 2 scenes \(crypt\), and all before tick 1200 .* all after tick 3000/);
  for (const tick of [1200, 2500, 3000]) {
    await goTo(part, tick);
    assert.deepEqual(await actorsShown(part), actorsInspected(sandbox, "a.npcr", tick, "--scene", "tomb"));
  }
  sandbox.npcsim("view", "a.npcr", "-o", "whole.html");
  const whole = await sandbox.open("whole.html", { link: "#tick=3500&scene=tomb" });
  await whole.getByLabel("Scene", { exact: true }).selectOption("crypt");
  await whole.waitForFunction(() => viewer.mapViews[0].sceneTracks.terrain.data.name === "crypt");
  assert.deepEqual(await actorsShown(whole), actorsInspected(sandbox, "a.npcr", 3500, "--scene", "crypt"));
});

pageTest("two cards that differ say in what, and two files of one name are told apart", async (sandbox) => {
  for (const folder of ["old", "new"]) mkdirSync(sandbox.path(folder));
  record(sandbox, "dungeon/dungeon.toml", "old/a.npcr", "--duration", "30s");
  record(sandbox, "dungeon/dungeon.toml", "new/a.npcr", "--duration", "30s", "--set", "npc.3.attack_ms=1600");
  const files = ["old/a.npcr", "new/a.npcr"];
  const {
    tick,
    differences: [first],
  } = sandbox.json("diff", ...files);
  sandbox.npcsim("view", ...files, "-o", "a.html");
  const page = await sandbox.open("a.html");
  assert.deepEqual(await page.locator("figcaption b").allTextContents(), files);
  assert.deepEqual(await page.locator("#divergence mark:visible").allTextContents(), [`${first.a}`, `${first.b}`]);
  assert.deepEqual(await page.locator("#selected mark").allTextContents(), [
    "1500",
    `tick ${tick + 30}`,
    "1600",
    `tick ${tick + 32}`,
  ]);

  const [a, b] = files.map((file) => sandbox.json("inspect", file, "--tick", 500, "--scene", "crypt").actors);
  const differing = a.filter((one) => JSON.stringify(one) !== JSON.stringify(b.find(({ id }) => id === one.id)));
  assert(differing.length > 1);
  for (const actor of differing) {
    await goToLink(page, `#tick=500&id=${actor.id}`);
    const other = b.find(({ id }) => id === actor.id);
    const fields = Object.keys(actor).filter((field) => field in other && actor[field] !== other[field]);
    const shown = await page.locator(".actor:first-child .differences td:first-child").allTextContents();
    assert.deepEqual(
      fields.filter((field) => !shown.includes(field)),
      [],
    );
  }

  for (const part of [
    ["--scene", "tomb"],
    ["--from", "20s"],
  ]) {
    const { stderr } = sandbox.npcsim("view", ...files, ...part, "-o", "part.html");
    const outside = await sandbox.open("part.html");
    for (const text of [stderr, await outside.textContent(".notice")])
      assert.match(text, new RegExp(`first divergence is outside this page, at tick ${tick} .* in the scene crypt`));
    assert.equal(await outside.getByRole("button", { name: "First divergence" }).count(), 0);
  }
});

pageTest("search finds what the page prints in any scene, and a link says what the page lacks", async (sandbox) => {
  const events = recordAndView(sandbox, scenario("dungeon/dungeon.toml"), "--duration", "20s");
  const { id } = events.find((event) => event.scene === "tomb" && event.event === "spawn");
  const page = await sandbox.open("a.html", { link: `#id=${id}` });
  const state = () => page.evaluate(() => [viewer.scene, viewer.selected]);
  assert.deepEqual(await state(), ["tomb", id], "a link needs no scene");
  const printed = await page.evaluate((id) => viewer.mapViews[0].sceneTracks.nameOf(id), id);
  for (const [text, scene, wanted] of [
    ["Bone archer 401", "crypt", 401],
    [` ${printed.toUpperCase()} `, "tomb", id],
    ["fighters 1", "crypt", 1],
    ["fighters", "crypt", 2],
  ]) {
    await page.getByLabel("Find an actor").fill(text);
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => document.activeElement === document.body);
    assert.deepEqual(await state(), [scene, wanted]);
  }
  assert.equal(await page.evaluate(() => findActor(viewer, "Bone archer 40")), true, "a part of an id");
  assert.equal(await page.evaluate(() => findActor(viewer, "dragon 401")), false);
  for (const [link, message] of [
    ["#tick=9000", /tick, 9000, is not in this page, which has ticks 1 to 400/],
    ["#scene=attic", /scene, attic, is not in this page/],
    ["#id=77777", /actor, 77777, is not in this page/],
  ]) {
    await goToLink(page, link);
    assert.match(await page.innerText(".notice"), message);
  }
  await goToLink(page, "#tick=400");
  assert(await page.locator(".notice").isHidden());
});

pageTest("a phone shows a link's actor, and has room for the card or the log", async (sandbox) => {
  recordAndView(sandbox, scenario("boss/boss.toml"), "--duration", "20s");
  // On a wide screen, this view has the drake near its edge.
  const page = await sandbox.open("a.html", { link: "#tick=250&id=100&view=31,16,40", size: [360, 560] });
  assert(await page.evaluate(() => viewer.camera.shows(viewer.selectedActor())));
  const heightOf = async (selector) => (await page.locator(selector).boundingBox()).height;
  assert((await heightOf("aside")) >= 200 && (await heightOf(".map canvas")) >= 140);
  await page.getByRole("button", { name: "Log", exact: true }).click();
  assert((await heightOf("#log .log")) >= 160);
  const isOutside = (all) =>
    all.some((one) => one.getBoundingClientRect().right > 360 || one.getBoundingClientRect().bottom > 560);
  assert.equal(await page.locator("button, select, input, .seek-bar").evaluateAll(isOutside), false);
});

pageTest("bad input is refused, and nothing is overwritten", async (sandbox) => {
  record(sandbox, "leash.toml", "a.npcr");
  record(sandbox, "leash.toml", "slow.npcr", "--set", "tick_ms=100");
  writeFileSync(sandbox.path("old.html"), "kept");
  const recording = readFileSync(sandbox.path("a.npcr"));
  for (const [words, message] of [
    [["none.npcr"], /none\.npcr/],
    [["old.html"], /old\.html/],
    [["a.npcr", "slow.npcr"], /cannot play in step/],
    [["a.npcr", "--scene", "raod"], /unknown scene 'raod'.*road/],
    [["a.npcr", "--from", "soon"], /--from must be a time/],
    [["a.npcr", "--from", "1h"], /after the end/],
    [["a.npcr", "--from", "20s", "--to", "10s"], /is before --from/],
  ]) {
    const { status, stderr } = sandbox.attempt("view", ...words, "-o", "old.html");
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  for (const output of ["a.npcr", "slow.npcr", "no folder/a.html"])
    assert.equal(sandbox.attempt("view", "a.npcr", "-o", output).status, 2);
  assert.equal(sandbox.attempt("run", "--from", "a.npcr", "--html", "a.npcr").status, 2);
  assert.equal(sandbox.attempt("batch", scenario("leash.toml"), "--csv", "old.html", "--html", "old.html").status, 2);
  assert.equal(readFileSync(sandbox.path("old.html"), "utf8"), "kept");
  assert.deepEqual(readFileSync(sandbox.path("a.npcr")), recording);
});
