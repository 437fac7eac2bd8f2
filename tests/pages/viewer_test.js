// Tests the viewer's controls, and checks what it shows against `npcsim inspect` and `npcsim diff`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { actorsInspected, actorsShown, scenario, settled, pageTest } from "./browser.js";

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
  assert.equal(await page.textContent("[data-fact=Radii]"), "alert 12, leash 40");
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
  await page.getByRole("button", { name: "First divergence" }).click();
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
