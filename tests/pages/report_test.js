// Tests the reports of runs and studies against what the command line prints.

import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { scenario, pageTest, rotations, runAgain, tryEverything, wordsOf } from "./browser.js";

const headings = (page) => page.locator("h2").allTextContents();
const dataOf = async (page) => JSON.parse(await page.textContent("#data"));
const boss = scenario("boss/boss.toml");

pageTest("a run's report adds up to its metrics, and its command repeats it", async (sandbox) => {
  const words = ["run", scenario("siege/siege.toml"), "--set", "npc.1.hp*=2", "--seed", 7];
  const run = sandbox.json(...words, "--html", "a.html", "--record", "a.npcr");
  assert.deepEqual(run, sandbox.json(...words));
  const page = await sandbox.open("a.html");
  const { kills, player_deaths: deaths, shells } = run.metrics;
  assert.equal(await page.textContent("h1"), `In 3m, players killed ${kills} NPCs and died ${deaths} times.`);
  assert.deepEqual(await headings(page), [
    "Who fought",
    "Meter",
    "Distribution",
    "Over time",
    "Time in each state",
    "Where it happens",
    "Settings that differ",
    "Reproduce it",
  ]);
  const { over_time: overTime, heat } = (await dataOf(page)).variants[0].timeline;
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  for (const [metric, steps] of Object.entries(overTime)) assert.equal(sum(steps), run.metrics[metric], metric);
  assert.deepEqual(
    heat[0].layers.map((layer) => sum(layer.map((square) => square[2]))),
    [kills, deaths, shells],
  );
  assert.match(await page.textContent(".state-rows"), /Mortarfiring\s\d\d%/);
  assert.equal((await runAgain(sandbox, page)).hash, run.hash);
  await tryEverything(page);

  const branch = sandbox.json("run", "--from", "a.npcr", "--at", "1m", "--set", "npc.1.hp=50", "--html", "b.html");
  assert.equal((await runAgain(sandbox, await sandbox.open("b.html"))).hash, branch.hash);
});

pageTest("a comparison leads with the terminal's answer, whatever the threads", async (sandbox) => {
  const words = ["compare", boss, "--try", "npc.9000.hp*=1.5", "--try", "npc.9001.level=2", "--runs", 12, "--seed", 5];
  const { stdout } = sandbox.npcsim(...words, "--metric", "duration_ms", "--html", "a.html");
  sandbox.npcsim(...words, "--metric", "duration_ms", "--html", "b.html", "--threads", 1);
  assert.deepEqual(readFileSync(sandbox.path("a.html")), readFileSync(sandbox.path("b.html")));
  const page = await sandbox.open("a.html", { colorScheme: "dark" });
  assert.deepEqual(await page.locator("h1 span").allTextContents(), stdout.split("\n").slice(1, 3));
  assert.deepEqual(await headings(page), [
    "Differences",
    "Distributions",
    "Over time",
    "Time in each state",
    "Where it happens",
    "Settings that differ",
    "Reproduce it",
  ]);
  const { low, high } = (await runAgain(sandbox, page)).tunings[0].metrics.duration_ms;
  const [from, to] = [low, high].map((end) => Number((end / 1000).toPrecision(3)));
  assert.match(
    await page.locator("tbody tr").first().textContent(),
    new RegExp(`^duration_ms.*▲higher.*${from} to ${to}\\ss`),
  );
  assert.match(await page.textContent("main"), /seeds 5 to 16, run again.*npc\.9000\.hp60,?00090,?000/);
  await tryEverything(page);
});

pageTest("a sweep has curves, and a grid for two keys", async (sandbox) => {
  const vary = ["--vary", "npc.9000.hp=10000..30000:10000", "--vary", "npc.9000.ai=drake,fierce"];
  const { points } = sandbox.json(
    "sweep",
    boss,
    ...vary,
    "--runs",
    4,
    "--metric",
    "duration_ms",
    "--html",
    "grid.html",
  );
  const grid = await sandbox.open("grid.html");
  assert.deepEqual(
    (await grid.locator(".grid td").allTextContents()).sort(),
    points.map((point) => `${Number((point.metrics.duration_ms.mean / 1000).toPrecision(3))}\u00a0s`).sort(),
  );
  await tryEverything(grid);
  sandbox.npcsim("sweep", boss, ...vary, "--one-at-a-time", "--runs", 2, "--html", "curves.html");
  const curves = await sandbox.open("curves.html");
  assert.deepEqual(
    [await curves.locator("section:first-child .chart").count(), await curves.locator(".grid").count()],
    [2, 0],
  );
});

pageTest("merged shards give a batch's page, less what needs the scenario", async (sandbox) => {
  const words = ["batch", boss, "--runs", 6, "--set", "npc.9000.hp=20000"];
  sandbox.json(...words, "--html", "whole.html");
  for (const part of [1, 2]) sandbox.json(...words, "--shard", `${part}/2`, "--results", `${part}.json`);
  sandbox.json("merge", "1.json", "2.json", "--html", "merged.html");
  const [whole, merged] = [await sandbox.open("whole.html"), await sandbox.open("merged.html")];
  const sections = await merged.locator("section").allTextContents();
  const others = await whole.locator("section").allTextContents();
  assert.deepEqual(
    sections,
    others.filter((text) => !/^(Over time|Where it happens)/.test(text)),
  );
  assert.match(sections.join(), /Whelp.*npc\.9000\.hp60,?00020,?000/);
  await tryEverything(whole);
});

pageTest("a page says what the terminal says of missing values, stopping rules and warnings", async (sandbox) => {
  const sparring = scenario("sparring.toml");
  const tries = [3400, 2001, 2002, 2003, 2004, 2005, 2006, 2007].flatMap((hp) => ["--try", `npc.1.hp=${hp}`]);
  const words = [
    "compare",
    sparring,
    ...tries,
    "--metric",
    "time_to_kill_ms",
    "--precision",
    "0.01%",
    "--max-runs",
    40,
  ];
  const { stdout, stderr } = sandbox.npcsim(...words, "--set", "npc.1.level=3", "--html", "a.html");
  const page = await sandbox.open("a.html");
  assert((await page.locator("tbody tr").first().textContent()).includes(stdout.match(/no value in \d+ pairs/)[0]));
  assert((await page.innerText("header")).includes(stdout.match(/It reached the most runs.*/)[0]));
  const text = await page.innerText("main");
  assert.match(text, /Not shown, for lack of a value: .*\d+ runs of npc\.1\.hp=3400/);
  assert.match(text, /leave out npc\.1\.hp=2006, npc\.1\.hp=2007\./);
  assert(text.includes(stderr.match(/warning: (.*)/)[1]));
  assert.match(await page.getByLabel("Run", { exact: true }).textContent(), /hp=2007: the median/);
});

pageTest("a page warns of a placeholder skill, as the terminal does", async (sandbox) => {
  for (const words of [["run"], ["batch", "--runs", 1]]) {
    const { stderr } = sandbox.npcsim(...words, rotations, "--set", "skill.doom.placeholder=true", "--html", "a.html");
    const page = await sandbox.open("a.html");
    assert.equal(await page.textContent("header .notice"), stderr.match(/warning: (.*only a placeholder.*)/)[1]);
  }
});

pageTest("a flat sweep claims no effect", async (sandbox) => {
  sandbox.json(
    "sweep",
    scenario("sparring.toml"),
    "--vary",
    "npc.1.level=1,2",
    "--vary",
    "npc.1.exp=1,2",
    "--runs",
    2,
    "--html",
    "a.html",
  );
  const text = await (await sandbox.open("a.html")).innerText("body");
  assert.match(text, /No value tried moves win_rate: it stays 1\./);
  assert.doesNotMatch(text, /What moves|most:/);
});

pageTest("a run's headings say whose damage counts", async (sandbox) => {
  const { metrics } = sandbox.json("run", scenario("town/town.toml"), "--html", "a.html");
  const page = await sandbox.open("a.html");
  const shown = await page.locator("table").first().locator("[data-label='Damage to NPCs']").allTextContents();
  const dealt = Object.keys(metrics)
    .filter((name) => name.startsWith("damage_between_npcs."))
    .map((name) => metrics[name]);
  assert(dealt.some(Boolean));
  assert.deepEqual(shown.sort(), dealt.map((amount) => amount.toLocaleString("en")).sort());
});

pageTest("a page's own commands never replace it, even after it is renamed", async (sandbox) => {
  let name = "run.html";
  sandbox.json("run", scenario("leash.toml"), "--html", name);
  const report = readFileSync(sandbox.path(name));
  for (let round = 0; round < 2; ++round) {
    const lines = (await (await sandbox.open(name)).locator(".command pre").last().textContent()).split("\n");
    for (const line of lines) sandbox.npcsim(...wordsOf(line));
    assert.deepEqual(readFileSync(sandbox.path(name)), report);
    renameSync(sandbox.path(name), sandbox.path((name = wordsOf(lines.at(-1)).at(-1))));
  }
});

pageTest("runs in which nothing happens still make pages", async (sandbox) => {
  for (const words of [
    ["run"],
    ["batch", "--runs", 1],
    ["compare", "--runs", 1, "--try", "npc.1.hp=5"],
    ["sweep", "--runs", 1, "--vary", "npc.1.hp=5"],
  ]) {
    sandbox.json(words[0], scenario("leash.toml"), ...words.slice(1), "--ticks", 0, "--html", "a.html");
    await tryEverything(await sandbox.open("a.html"));
  }
});
