// Tests that the viewer can hold and play a large world.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { actorsInspected, actorsShown, scenario, pageTest } from "./browser.js";

pageTest("five minutes of the classic world fit in 20 MB, and play correctly at 8×", async (sandbox) => {
  sandbox.npcsim("run", scenario("classic/classic.toml"), "--duration", "5m", "--record", "a.npcr");
  assert.equal(sandbox.npcsim("view", "a.npcr", "-o", "a.html").stderr, "");
  const { size } = statSync(sandbox.path("a.html"));
  assert(size <= 20e6);
  const page = await sandbox.open("a.html", { link: "#tick=5000&id=1" });
  assert.deepEqual(await actorsShown(page), actorsInspected(sandbox, "a.npcr", 5000));
  assert(await page.evaluate(() => viewer.mapViews[0].stacks.some((stack) => stack.members.length > 100)));

  await page.evaluate(async () => {
    viewer.seek(100);
    viewer.setSpeed(5);
    viewer.setPlaying(true);
    while (viewer.tick < 400) await new Promise(requestAnimationFrame);
    viewer.setPlaying(false);
  });
  const stoppedAt = await page.evaluate(() => viewer.tick);
  assert.deepEqual(await actorsShown(page), actorsInspected(sandbox, "a.npcr", stoppedAt));
});
