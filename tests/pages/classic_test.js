import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { actorsInspected, actorsShown, scenario, story } from "./browser.js";

story("five minutes of the classic world are whole in 20 MB, and play smoothly", async (desk) => {
  desk.npcsim("run", scenario("classic/classic.toml"), "--duration", "5m", "--record", "a.npcr");
  assert.equal(desk.npcsim("view", "a.npcr", "-o", "a.html").stderr, "");
  const { size } = statSync(desk.path("a.html"));
  assert(size <= 20e6);
  const page = await desk.open("a.html", { link: "#tick=5000&id=1" });
  assert.deepEqual(await actorsShown(page), actorsInspected(desk, "a.npcr", 5000));
  assert(await page.evaluate(() => viewer.stages[0].stacks.some((stack) => stack.members.length > 100)));

  // The page's own work for a frame, which a busy machine disturbs less than it does the frame rate.
  const costs = await page.evaluate(async () => {
    const costs = [];
    const frame = viewer.frame.bind(viewer);
    viewer.frame = (now) => {
      const start = performance.now();
      frame(now);
      costs.push(performance.now() - start);
    };
    viewer.seek(100);
    viewer.setSpeed(5);
    viewer.setPlaying(true);
    while (costs.length < 200 && viewer.isPlaying) await new Promise(requestAnimationFrame);
    return costs.sort((a, b) => a - b);
  });
  const median = costs[costs.length >> 1];
  console.log(`${size} bytes; a frame at 8× takes ${median.toFixed(1)} ms`);
  assert(median < 33);
});
