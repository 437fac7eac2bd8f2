import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { newPage, pageTest, program } from "./browser.js";

for (const browser of ["chromium", "firefox"]) {
  pageTest(`the page of a watch follows saves, errors and the end, in ${browser}`, async (sandbox) => {
    const save = (name) =>
      writeFileSync(sandbox.path("s.toml"), `name = ${name}\nduration = '1s'\nscene.s.size = 4\n`);
    save("'first draft'");
    writeFileSync(sandbox.path("xdg-open"), '#!/bin/sh\necho "$1" >new && mv new opened\n', { mode: 0o700 });
    const env = { ...process.env, PATH: `${sandbox.folder}:${process.env.PATH}` };
    const watch = spawn(program, ["run", "s.toml", "--watch", "--open"], { cwd: sandbox.folder, env, stdio: "ignore" });
    try {
      while (!existsSync(sandbox.path("opened"))) {
        assert.equal(watch.exitCode, null);
        await pause(20);
      }
      const page = await newPage(browser);
      sandbox.pages.push(page);
      await page.goto(pathToFileURL(readFileSync(sandbox.path("opened"), "utf8").trim()).href);
      const shown = (text) => page.getByText(text).first().waitFor();
      await shown("first draft");
      save("");
      await shown("s.toml, line 1");
      save("'second draft'");
      await shown("second draft");
      assert.equal(await page.getByText("out of date").count(), 0);
      watch.kill("SIGINT");
      assert.deepEqual(await once(watch, "exit"), [130, null]);
      await shown("npcsim has stopped watching");
    } finally {
      watch.kill();
    }
  });
}
