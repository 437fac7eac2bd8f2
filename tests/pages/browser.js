// What the page tests share: a temporary folder to run npcsim in, and a browser that fails the test on any console
// error or network request.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = resolve(process.env.NPCSIM ?? join(root, "build/release/npcsim"));

export const scenario = (name) => join(root, "scenarios", name);

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "these tests need chromium on the PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "npcsim pages "));
  problems = [];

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

  async open(name, { link = "", colorScheme = "light" } = {}) {
    this.browser ??= await launch();
    const page = await this.browser.newPage({ colorScheme, viewport: { width: 1280, height: 800 } });
    const address = pathToFileURL(this.path(name)).href;
    page.setDefaultTimeout(120_000);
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
    await sandbox.browser?.close();
    rmSync(sandbox.folder, { recursive: true });
  }
}

export function pageTest(name, body) {
  test(name, () => inSandbox(body));
}

/** Waits until the page has drawn its latest change. */
export function settled(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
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
