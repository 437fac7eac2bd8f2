// Tests that names from input files are shown as text, and never become markup.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { settled, pageTest } from "./browser.js";

const markup = "</script><b>";
const names = [markup, "=1+1", "\u001b[31mred", "<!--<script>", "__proto__", "自由之眼"];
const shown = (name) => name.replace("\u001b", "␛");

const world = `name = "${markup}"
duration = "20s"
[scene.field]
size = [16, 16]
[players.hunters]
id = 1
behavior = "hunt"
at = [8, 8]
hp = 9000
attack_min = 50
attack_max = 90
${names
  .map(
    (name, i) => `[npc.${i + 1}]
name = ${JSON.stringify(name)}
rank = "boss"
attack_max = 5
[spawn.s${i}]
id = ${100 + i}
npc = ${i + 1}
at = [${4 + i}, 4]`,
  )
  .join("\n")}
`;

pageTest("names stay text in every page", async (sandbox) => {
  writeFileSync(sandbox.path("world.toml"), world);
  sandbox.npcsim("run", "world.toml", "--record", "<i>.npcr", "--html", "run.html");
  sandbox.npcsim("compare", "world.toml", "--try", `npc.2.name="${markup}"`, "--runs", 2, "--html", "compare.html");
  sandbox.npcsim("view", "<i>.npcr", "-o", "view.html");
  const pages = [await sandbox.open("run.html"), await sandbox.open("compare.html"), await sandbox.open("view.html")];
  for (const [i, name] of names.entries()) {
    for (const report of pages.slice(0, 2)) assert((await report.innerText("main")).includes(shown(name)), name);
    await pages[2].getByLabel("Find an actor").fill(String(100 + i));
    await pages[2].keyboard.press("Enter");
    await pages[2].waitForFunction((id) => viewer.selected === id, 100 + i);
    await settled(pages[2]);
    assert((await pages[2].textContent("#selected h2")).startsWith(shown(name)), name);
  }
  for (const page of pages) {
    assert((await page.title()).startsWith(markup));
    assert.deepEqual([await page.locator("script").count(), await page.locator("i").count()], [3, 0]);
  }
});
