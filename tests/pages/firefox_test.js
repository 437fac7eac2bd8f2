// Opens each kind of page in Firefox, and goes through it once.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { actorsInspected, actorsShown, pageTest, recordAndView, scenario, settled, tryEverything } from "./browser.js";

const boss = scenario("boss/boss.toml");

pageTest("the viewer plays, searches, steps to a death and filters its log in Firefox", async (sandbox) => {
  const events = recordAndView(sandbox, boss, "--duration", "1m");
  const page = await sandbox.open("a.html", { link: "#tick=880", browser: "firefox" });
  assert.deepEqual(await actorsShown(page), actorsInspected(sandbox, "a.npcr", 880));
  await page.getByLabel("Find an actor").fill("Drake 100");
  await page.keyboard.press("Enter");
  await page.locator(".hate").waitFor();
  assert.match(await page.textContent("#log .log"), /Drake 100 hits tank/);
  await page.getByLabel("Next death or mark").click();
  await settled(page);
  const death = events.find((event) => event.event === "death" && event.killer && event.tick > 880);
  assert.equal(await page.evaluate(() => viewer.tick), death.tick);
  assert.match(await page.textContent(".recap"), /^Killed by .*killing hit/);
  await page.getByLabel("Kinds of event").selectOption("Deaths");
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction((tick) => viewer.tick > tick + 5, death.tick);
  assert.equal(await page.locator("#log li").count(), 1);
});

pageTest("reports draw and print in Firefox", async (sandbox) => {
  for (const words of [
    ["run"],
    ["batch", "--by", "skill", "--why", "lose", "--set", "npc.9000.attack_max=9000", "--runs", 3],
    ["compare", "--try", "npc.9000.hp=3000", "--runs", 3],
    ["sweep", "--vary", "npc.9000.hp=2000,3000", "--vary", "npc.9000.defense=0,9", "--runs", 2],
  ]) {
    sandbox.json(words[0], boss, ...words.slice(1), "--duration", "20s", "--html", "a.html");
    const page = await sandbox.open("a.html", { browser: "firefox" });
    await tryEverything(page);
    if (words[0] !== "run") continue;
    const images = execFileSync("pdfimages", ["-list", "-"], {
      input: await page.pdf({ format: "A4" }),
      encoding: "utf8",
    });
    assert(images.match(/ image +\d{3,} /g).length >= (await page.locator("figure canvas").count()), images);
  }
});
