import assert from "node:assert/strict";

import { PHONE, counts, part, paste, press, tap, told, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

/**
 * Plays a move marked as winning, again and again, until the card announces the end.
 * @param {Page} page
 * @param {string} ending
 */
async function followAdvice(page, ending) {
  const advice = page.locator("svg:visible .wins");
  const over = part(page, "message").filter({ hasText: ending });
  for (;;) {
    await advice.or(over).first().waitFor();
    if (await over.isVisible()) return;
    const link = page.url();
    await advice.first().click();
    await page.waitForURL((url) => url.href !== link);
  }
}

/**
 * @param {Page} page
 * @param {string} selector
 */
function ids(page, selector) {
  return page.locator(selector).evaluateAll((nodes) => nodes.map(({ id }) => id.split("-")[1]));
}

visit("Hex: the winning moves beat the engine", "#hex", async (page) => {
  await page.locator("#hex-f6").waitFor();
  await part(page, "size").selectOption("4");
  // The text alone would also match the "24 moves win" of the board before.
  await counts(page.locator(".hexagon.wins"), 4);
  await told(page, "4 moves win");
  assert.deepEqual(await ids(page, ".hexagon.wins"), ["d1", "c2", "b3", "a4"]);
  await followAdvice(page, "Black has won");
});

visit("Hex: the engine punishes a losing opening", "#hex?size=3&engine=white", async (page) => {
  await told(page, "5 moves win");
  await page.locator("#hex-a1").click();
  await told(page, "White wins with best play");
  await part(page, "undo").click();
  await told(page, "5 moves win");
  await counts(page.locator(".hexagon.black, .hexagon.white"), 0);
});

visit("Hex: a position is set up, with mustplay and carriers", "#hex?size=3", async (page) => {
  await press(page, "Add black");
  await page.locator("#hex-c1").click();
  await page.locator("#hex-c1.black").waitFor();
  await press(page, "Add white");
  await page.locator("#hex-a3").click();
  await page.locator("#hex-a3.white").waitFor();
  await part(page, "turn").selectOption("white");
  await told(page, "White to move");
  await counts(page.locator(".hexagon.must"), 2);
  assert.deepEqual(await ids(page, ".hexagon.must"), ["c2", "b3"]);

  await paste(page, "https://hexworld.org/board/#3,b2");
  await told(page, "Black wins with best play");
  await page.getByRole("button", { name: /top to b2/ }).click();
  assert.deepEqual(await ids(page, ".hexagon.carrier"), ["b1", "c1"]);
  await page.reload();
  await page.locator("#hex-b2.black").waitFor();
});

visit("Kayles: values are shown, and win the game", "#kayles", async (page) => {
  await told(page, "Your move");
  await part(page, "family").selectOption("path");
  await told(page, "The Grundy value is 3");
  // Dawson's chess: paths of 0 to 7 vertices are worth 0 1 1 2 0 3 1 1.
  const values = await page.locator("#kayles .value").allTextContents();
  assert.deepEqual(values, ["1", "1", "2", "1", "0", "1", "2", "1", "1"]);
  await followAdvice(page, "The engine cannot move");
});

visit("Kayles: the engine wins a won game", "#kayles?family=path:5&engine=first", async (page) => {
  await told(page, "every move loses");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await told(page, "You cannot move");
});

visit("Kayles: pasted names stay text", "#kayles", async (page) => {
  const name = "<img src=x>";
  await paste(page, `graph { "${name}" -- b -- c }`);
  await page.locator("#kayles .name").getByText(name).waitFor();
  await page.locator("#kayles-0").click();
  await told(page, "The engine played c");
  assert.equal(await page.locator("main img").count(), 0);
});

visit("Geography: the winning moves beat the engine", "#geography", async (page) => {
  await followAdvice(page, "The engine cannot move");
});

visit(
  "Geography: the rule decides the game",
  "#geography?graph=a->b%0Ab->c%0Ac->a",
  async (page) => {
    await told(page, "The first player wins");
    await part(page, "rule").selectOption("vertex");
    await told(page, "The second player wins");
  },
);

visit(
  "every game fits a phone, and keeps its position",
  "#hex?size=5",
  async (page) => {
    await tap(page.locator("#hex-c3"));
    await page.locator("#hex-c3.black").waitFor();
    for (const game of ["Kayles", "Geography", "Hex"]) {
      await tap(page.getByRole("link", { name: game }));
      await page.locator(`#${game.toLowerCase()}`).getByText("with best play").waitFor();
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
    }
    assert.deepEqual(await ids(page, ".hexagon.black"), ["c3"]);
  },
  PHONE,
);
