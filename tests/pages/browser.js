// What the page tests share: a temporary folder to run npcsim in, and a browser that fails the test on any console
// error or network request.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import playwright from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(process.env.NPCSIM ?? join(root, "build/release/npcsim"));

export const scenario = (name) => join(root, "scenarios", name);
export const rotations = join(root, "tests/pages/rotations.toml");

function pathOf(browser, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, browser));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `these tests need ${browser} on the PATH, or its path in ${variable}`);
  return path;
}

const launchers = {
  chromium: () =>
    playwright.chromium.launch({
      executablePath: pathOf("chromium", "CHROMIUM"),
      args: ["--disable-gpu", "--disable-quic"],
    }),
  // Playwright's `firefox` needs a patched build. This driver speaks WebDriver BiDi, which Debian's Firefox has.
  firefox: () =>
    playwright._bidiFirefox.launch({ executablePath: pathOf("firefox-esr", "FIREFOX"), channel: "moz-firefox" }),
};

/** The tests of a file share each browser, because a start takes longer than most tests. */
const browsers = {};

export async function newPage(browser, options = {}) {
  browsers[browser] ??= await launchers[browser]();
  const page = await browsers[browser].newPage(options);
  page.setDefaultTimeout(120_000);
  return page;
}

export async function closeBrowsers() {
  for (const browser of Object.values(browsers)) await browser.close();
}

class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "npcsim pages "));
  problems = [];
  pages = [];

  path(name) {
    return join(this.folder, name);
  }

  attempt(...words) {
    return spawnSync(program, words.map(String), { cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 28 });
  }

  npcsim(...words) {
    const result = this.attempt(...words);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  json(...words) {
    const result = this.attempt(...words, "--json");
    assert(result.status <= 1, result.stderr);
    return JSON.parse(result.stdout);
  }

  async open(name, { link = "", colorScheme = "light", size = [1280, 800], browser = "chromium" } = {}) {
    const page = await newPage(browser, { colorScheme, viewport: { width: size[0], height: size[1] } });
    this.pages.push(page);
    const address = pathToFileURL(this.path(name)).href;
    page.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && this.problems.push(message.text()),
    );
    page.on("pageerror", (error) => this.problems.push(error.stack));
    page.on("request", (request) => request.url().split("#")[0] === address || this.problems.push(request.url()));
    await page.goto(address + link);
    await page.waitForSelector("body[data-ready], body > .notice:only-child", { state: "attached" });
    assert.deepEqual(this.problems, []);
    return page;
  }
}

export async function inSandbox(work) {
  const sandbox = new Sandbox();
  try {
    await work(sandbox);
    assert.deepEqual(sandbox.problems, [], "no console error and no request");
  } finally {
    for (const page of sandbox.pages) await page.close();
    rmSync(sandbox.folder, { recursive: true });
  }
}

let hasTests = false;

export function pageTest(name, body) {
  if (!hasTests) after(closeBrowsers);
  hasTests = true;
  test(name, () => inSandbox(body));
}

/** Waits until the page has drawn its latest change. */
export function settled(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Follows a link to a moment of the viewer, as the browser's address bar would. */
export async function goToLink(page, link) {
  await page.evaluate((link) => goToAddress(viewer, link), link);
  await settled(page);
}

/** Runs a scenario, writes its viewer as a.html, and returns the run's events. */
export function recordAndView(sandbox, file, ...more) {
  sandbox.json("run", file, "--record", "a.npcr", "--events", "a.jsonl", ...more);
  sandbox.npcsim("view", "a.npcr", "-o", "a.html");
  return readFileSync(sandbox.path("a.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The actors on one of the viewer's maps, in the form that `inspect --json` gives. */
export function actorsShown(page, side = 0) {
  return page.evaluate(
    (side) =>
      [...viewer.mapViews[side].actors.values()].map(({ id, x, y, hp, state, target }) => ({
        id,
        x,
        y,
        hp,
        state,
        target: target < 0 ? null : target,
      })),
    side,
  );
}

export function actorsInspected(sandbox, file, tick, ...more) {
  const { actors } = sandbox.json("inspect", file, "--tick", tick, ...more);
  return actors.map(({ id, x, y, hp, state, target }) => ({ id, x, y, hp, state, target }));
}

/** Selects every choice of every menu of a report, switches the theme, and checks that the page still draws. */
export async function tryEverything(page) {
  await page.evaluate(async () => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const select of document.querySelectorAll("select")) {
      for (let index = select.length - 1; index >= 0; --index) {
        select.selectedIndex = index;
        select.dispatchEvent(new Event("change"));
        await null;
      }
    }
  });
  await page.getByLabel("Light or dark").click();
  await settled(page);
  assert.equal(
    await page.locator(".chart canvas").count(),
    await page.evaluate(() => Object.keys(Chart.instances).length),
  );
  assert.doesNotMatch(await page.innerText("body"), /NaN|undefined|Infinity|\[object/);
}

/** The texts of a report that reach beyond the screen, their table cell, or a box that clips them. */
export function textsCut(page) {
  return page.evaluate(() => {
    const cut = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const range = new Range();
      range.selectNode(walker.currentNode);
      const { left, right, width } = range.getBoundingClientRect();
      const box = walker.currentNode.parentElement.closest("td, th, .scrolls, section, body").getBoundingClientRect();
      if (width > 0 && (left < box.left - 1 || right > Math.min(box.right, innerWidth) + 1))
        cut.push(walker.currentNode.data);
    }
    return cut;
  });
}

/** The arguments of a command that a page shows. A word with a space must be in single quotes. */
export function wordsOf(command) {
  return command
    .match(/'[^']*'|\S+/g)
    .slice(1)
    .map((word) => word.replace(/^'|'$/g, ""));
}

/** Runs the command that a report gives for reproducing it. */
export async function runAgain(sandbox, page) {
  return sandbox.json(...wordsOf(await page.locator(".command pre").first().textContent()));
}

/** The figures under one heading of a report's tables, without the notes below them. */
export function columnOf(page, heading, within = "main") {
  return page
    .locator(`${within} td[data-label="${heading}"]`)
    .evaluateAll((cells) =>
      cells.map((cell) =>
        cell.textContent.slice(0, cell.textContent.length - (cell.querySelector(".below")?.textContent.length ?? 0)),
      ),
    );
}
