// Tests that reports print whole, fit a phone, and label their axes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pageTest, scenario, settled, textsCut } from "./browser.js";

const sparring = scenario("sparring.toml");
const compare = [
  "compare",
  scenario("siege/siege.toml"),
  "--try",
  "npc.1.attack_max=300",
  "--duration",
  "20s",
  "--runs",
  3,
];

/** The titles and the tick labels of each chart, by the chart's name. */
function axesOf(page) {
  return page.evaluate(() =>
    Object.fromEntries(
      Object.values(Chart.instances).map(({ canvas, scales }) => [
        canvas.getAttribute("aria-label"),
        [scales.x, scales.y].map((axis) => ({
          title: [axis.options.title.text].flat().join(" "),
          labels: axis.ticks.map(({ label }) => [label].flat().join(" ").replace("\u00a0", " ")),
        })),
      ]),
    ),
  );
}

pageTest("a comparison prints whole and alike from either theme", async (sandbox) => {
  sandbox.json(...compare, "--html", "a.html");
  const light = await sandbox.open("a.html");
  const cells = await light.locator("tbody tr").first().locator("td").allTextContents();
  const dark = await sandbox.open("a.html", { colorScheme: "dark" });
  await light.getByLabel("Light or dark").click();
  for (const page of [dark, light]) {
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        const inked = (canvas) =>
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
        window.printed = {
          maps: [...document.querySelectorAll(".heat")].map(inked),
          ink: getComputedStyle(document.querySelector("h1")).color,
        };
      }),
    );
    const pdf = await page.pdf({ format: "A4" });
    const { maps, ink } = await page.evaluate(() => printed);
    assert(maps.length >= 4 && maps.every(Boolean));
    assert.equal(ink, "rgb(27, 32, 39)");
    const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input: pdf, encoding: "utf8" }).replace(
      /\s+/g,
      " ",
    );
    for (const word of ["Difference", "interval", "Reproduce it", ...cells.slice(1).join(" ").split(/\s/)])
      assert(text.includes(word.replace(/^[▲▼?=]/, "")), word);
    assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark", "the theme comes back");
  }
});

pageTest("nothing is cut on a phone, and a new theme keeps the reader's choices", async (sandbox) => {
  const grid = ["--vary", "npc.1.hp=1000..2100:100", "--vary", "players.knight.attack_max=80,90"];
  for (const words of [
    compare,
    ["run", scenario("town/town.toml"), "--duration", "1m"],
    ["sweep", sparring, ...grid, "--runs", 2],
  ]) {
    sandbox.json(...words, "--html", "a.html");
    const page = await sandbox.open("a.html", { size: [390, 800] });
    await page.locator("summary").evaluateAll((all) => all.forEach((one) => one.click()));
    await page.locator("select").first().selectOption({ index: 1 });
    const choices = () =>
      page.locator("select, details").evaluateAll((all) => all.map((one) => one.selectedIndex ?? one.open));
    const before = await choices();
    await page.getByLabel("Light or dark").click();
    await settled(page);
    assert.deepEqual(await choices(), before);
    assert.deepEqual(await textsCut(page), []);
  }
});

pageTest("axes have titles and units, and tell their ticks apart", async (sandbox) => {
  const vary = ["--vary", "npc.1.attack_ms=4000,500,1000", "--vary", "npc.1.hp*=1.00001,1.00002"];
  sandbox.json("sweep", sparring, ...vary, "--metric", "time_to_kill_ms", "--runs", 20, "--html", "a.html");
  const page = await sandbox.open("a.html");
  const axes = await axesOf(page);
  for (const { title, labels } of Object.values(axes).flat())
    assert(title && new Set(labels).size === labels.length, `${title}: ${labels}`);
  const [x, y] = axes["time_to_kill_ms by npc.1.attack_ms"];
  for (const label of [...x.labels, ...y.labels]) assert.match(label, /^[\d.]+ s$/);
  for (const label of axes.time_to_kill_ms[0].labels) assert.match(label, /^\d+–\d+ s$/);
  const [a, b, c] = await page.evaluate(() =>
    Object.values(Chart.instances)[0]
      .getDatasetMeta(0)
      .data.map((point) => point.x),
  );
  assert(Math.abs((c - b) / (b - a) - 6) < 0.01, "0.5 s, 1 s and 4 s are spaced by size");
});
