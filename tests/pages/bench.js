// Measures the viewer's page size, opening time and frame rate, for `./dev bench viewer`.

import { statSync } from "node:fs";
import { closeBrowsers, inSandbox, scenario } from "./browser.js";

/** Runs in the page: plays 200 frames at one of the viewer's speeds. */
async function timeFrames(speed) {
  const costs = [];
  const frame = Object.getPrototypeOf(viewer).frame.bind(viewer);
  viewer.frame = (now) => {
    const start = performance.now();
    frame(now);
    costs.push(performance.now() - start);
  };
  viewer.seek(100);
  viewer.setSpeed(speeds.indexOf(speed));
  viewer.setPlaying(true);
  const start = performance.now();
  while (costs.length < 200 && viewer.isPlaying) await new Promise(requestAnimationFrame);
  viewer.setPlaying(false);
  const rate = (1000 * costs.length) / (performance.now() - start);
  return { rate, median: costs.sort((a, b) => a - b)[costs.length >> 1] };
}

const report = (value, name) => console.log(`${value.toFixed(2).padStart(11)}  ${name}`);

await inSandbox(async (sandbox) => {
  sandbox.npcsim("run", scenario("classic/classic.toml"), "--duration", "5m", "--record", "a.npcr");
  sandbox.npcsim("view", "a.npcr", "-o", "a.html");
  console.log("The viewer, with five minutes of the classic world");
  report(statSync(sandbox.path("a.html")).size / 1e6, "MB");
  const page = await sandbox.open("a.html");
  report(await page.evaluate(() => performance.now() / 1000), "s to open");
  for (const speed of [1, 8]) {
    const { rate, median } = await page.evaluate(timeFrames, speed);
    report(rate, `frames a second at ${speed}×`);
    report(median, `ms of script in a frame at ${speed}×`);
  }
});
await closeBrowsers();
