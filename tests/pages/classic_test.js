import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { actorsInspected, actorsShown, scenario, story } from "./browser.js";

story("five minutes of the classic world are whole in 20 MB, and play true at 8×", async (desk) => {
  desk.npcsim("run", scenario("classic/classic.toml"), "--duration", "5m", "--record", "a.npcr");
  assert.equal(desk.npcsim("view", "a.npcr", "-o", "a.html").stderr, "");
  const { size } = statSync(desk.path("a.html"));
  assert(size <= 20e6);
  const page = await desk.open("a.html", { link: "#tick=5000&id=1" });
  assert.deepEqual(await actorsShown(page), actorsInspected(desk, "a.npcr", 5000));
  assert(await page.evaluate(() => viewer.stages[0].stacks.some((stack) => stack.members.length > 100)));

  await page.evaluate(async () => {
    viewer.seek(100);
    viewer.setSpeed(5);
    viewer.setPlaying(true);
    while (viewer.tick < 400) await new Promise(requestAnimationFrame);
    viewer.setPlaying(false);
  });
  const stoppedAt = await page.evaluate(() => viewer.tick);
  assert.deepEqual(await actorsShown(page), actorsInspected(desk, "a.npcr", stoppedAt));
});
