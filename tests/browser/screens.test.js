// Small screens and pictures.

import assert from "node:assert/strict";

import { EASY, LANDSCAPE, PHONE, boxOf, counts, part, paste, press } from "./support.js";
import { shows, told, visit } from "./support.js";

/** @import { Locator, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof boxOf>>} Box */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * Checks that these are wholly on the screen at once, and that none covers another.
 * @param {Page} page
 * @param {Locator[]} locators
 */
async function assertInSight(page, locators) {
  const { width, height } = page.viewportSize() ?? assert.fail();
  const boxes = await Promise.all(locators.map(boxOf));
  boxes.forEach((box, index) => {
    const fits = box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(fits && box.x >= 0 && box.y >= 0, `${locators[index]}: ${JSON.stringify(box)}`);
    assert.ok(!boxes.slice(0, index).some((other) => overlap(box, other)), `${locators[index]}`);
  });
}

for (const [name, device] of Object.entries({ upright: PHONE, "on its side": LANDSCAPE })) {
  visit(
    `a phone ${name} has the board, its card and its keys in sight`,
    `#sudoku?puzzle=${EASY}`,
    async (page) => {
      await page.locator("#cell-0").waitFor();
      await press(page, "Hint");
      await told(page, "Grid: ");
      await assertInSight(
        page,
        ["grid", "message", "pad", "hint"].map((name) => part(page, name)),
      );
      await press(page, "Watch a search");
      await part(page, "story").getByText("fewest colours").waitFor();
      await assertInSight(
        page,
        ["grid", "story", "run"].map((name) => part(page, name)),
      );

      await page.evaluate(() => (location.hash = "hex?size=3&moves=b1,a1,b2,a2,b3"));
      await told(page, "Black has won");
      await assertInSight(
        page,
        ["board", "message", "undo"].map((name) => part(page, name)),
      );
    },
    device,
  );

  visit(
    `a phone ${name} cuts off neither the welcome nor the graph's caption`,
    `#sudoku?puzzle=${EASY}`,
    async (page) => {
      await told(page, "two views");
      const card = part(page, "message");
      assert.equal(await card.evaluate((card) => card.scrollHeight - card.clientHeight), 0);
      await press(page, "Graph");
      // With a wide font and a scroll bar, the page was scrolled to reach that switch.
      await page.evaluate(() => scrollTo(0, 0));
      await assertInSight(
        page,
        ["about", "graph-note", "layout", "graph", "message"].map((name) => part(page, name)),
      );
    },
    device,
  );

  visit(
    `a phone ${name} brings a review into sight`,
    "#hex?size=3&moves=a1,c3,b2",
    async (page) => {
      await told(page, "with best play");
      await press(page, "Review the game");
      await part(page, "findings").getByText("threw the win away").waitFor();
      await assertInSight(page, [part(page, "findings")]);
    },
    device,
  );
}

visit(
  "the winning chain is drawn",
  "#hex?size=3&white=a2,b2,c1,a3,b3&black=a1,b1",
  async (page) => {
    await told(page, "White has won");
    await shows(page, ".hexagon.joining", ["a2", "b2", "c1"]);
    assert.ok((await boxOf(page.locator(".winning-chain"))).width > 100);
  },
);

visit("a graph's components are drawn apart", "#kayles?family=path:2", async (page) => {
  const sizes = [6, 6, 4, 3];
  const cycles = sizes.map((size, cycle) =>
    Array.from({ length: size }, (_, v) => `"${cycle}.${v}"`),
  );
  await paste(
    page,
    `graph { ${cycles.map((cycle) => [...cycle, cycle[0]].join(" -- ")).join("; ")} }`,
  );
  await counts(page.locator("#kayles .body"), 19);
  const bodies = await Promise.all((await page.locator("#kayles .body").all()).map(boxOf));
  const hulls = sizes.map((size) => {
    const own = bodies.splice(0, size);
    const [xs, ys] = [own.map(({ x }) => x), own.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return {
      x,
      y,
      width: Math.max(...xs) + own[0].width - x,
      height: Math.max(...ys) + own[0].height - y,
    };
  });
  hulls.forEach((hull, index) =>
    assert.ok(!hulls.slice(0, index).some((other) => overlap(hull, other))),
  );
});

visit(
  "no two digits of a 25x25 puzzle look alike",
  `#sudoku?puzzle=123456789ABCDEFGHIJKLMNOP${".".repeat(600)}`,
  async (page) => {
    await counts(page.locator(".vertex .given"), 25);
    const looks = await page
      .locator(".vertex .given .disc")
      .evaluateAll((discs) =>
        discs.map((disc) => getComputedStyle(disc).fill + disc.getAttribute("points")),
      );
    assert.equal(new Set(looks).size, 25);
  },
);
