// What only the static site has: the engine in workers, and a copy for use offline.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { TARGET, startSite } from "./hosts.js";
import { counts, hosts, press, told, withPage } from "./support.js";

test("the whole site is under 2 MB, compressed", () => {
  const folder = path.join(TARGET, "site");
  const sizes = readdirSync(folder).map(
    (name) => gzipSync(readFileSync(path.join(folder, name))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 2_000_000, `${total} bytes`);
});

test("after a first visit, the site works with its host gone", async () => {
  const site = await startSite();
  await withPage(site.address, "", async (page) => {
    await page.locator("#cell-0").waitFor();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await site.stop();
    await page.goto(`${site.address}index.html?from=class#hex?size=4`);
    await told(page, "4 moves win");
  }).finally(site.stop);
});

test("a long search leaves the page usable, and Stop ends its worker", () =>
  withPage(hosts.site.address, "#kayles?family=grid:16x16", async (page) => {
    await page.evaluate(() => {
      const { terminate } = Worker.prototype;
      Worker.prototype.terminate = function () {
        document.body.dataset.ended = "";
        terminate.call(this);
      };
    });
    await press(page, "Think longer");
    await page.keyboard.press("ArrowRight");
    await counts(page.locator(".piece.selected"), 1);
    await counts(page.locator("[data-ended]"), 0);
    await press(page, "Stop");
    await counts(page.locator("[data-ended]"), 1);
    await page.locator("#kayles-0").click();
    await counts(page.locator(".piece.gone"), 3);
  }));

// Making a puzzle runs the sliced solver, so this holds the SIMD back end to the native one.
test("both engines give the same answers", { skip: "HOSTS" in process.env }, async () => {
  /** @type {[route: string, question: object][]} */
  const requests = [
    ["sudoku/new", { seed: 1, level: "easy" }],
    ["sudoku/new", { seed: 2, level: "expert" }],
    ["sudoku/new", { seed: 3, clues: 22 }],
    ["sudoku/new", { seed: 4, clues: 20 }],
    ["hex/solve", { size: "5" }],
    ["graph/solve", { game: "kayles", family: "queen:6", moves: [] }],
    ["graph/solve", { game: "geography", family: "king:3", moves: [] }],
  ];
  /** @type {unknown[]} */
  const answers = [];
  for (const { address } of [hosts.server, hosts.site]) {
    await withPage(address, "#hex?size=2", async (page) => {
      const ask = page.evaluate(async (requests) => {
        const { Asker } = await import(new URL("api.js", location.href).href);
        const answers = [];
        for (const [route, question] of requests)
          answers.push(await new Asker().ask(route, question));
        return answers;
      }, requests);
      answers.push(await ask);
    });
  }
  assert.deepEqual(answers[1], answers[0]);
});
