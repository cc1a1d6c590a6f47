// The keyboard stays where the user is, a failure leaves a true page, and what is pasted is shown.

import assert from "node:assert/strict";

import { EASY, SOLVED, breakEngine, counts, part, paste, press } from "./support.js";
import { shows, showsDigits, told, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const LINK = `#sudoku?puzzle=${EASY}`;

/** @param {Page} page */
const focused = (page) => page.evaluate(() => document.activeElement?.getAttribute("data-part"));

visit("keys stay in a dialog that fails or searches", LINK, async (page) => {
  await page.locator("#cell-1").click();
  await paste(page, "123");
  await part(page, "outcome").getByText("expected").waitFor();
  assert.equal(await focused(page), "submit");
  await page.keyboard.press("9");
  await page.keyboard.press("Escape");

  await part(page, "new").click();
  await page.getByLabel("By clue count").click();
  await part(page, "clues").fill("17");
  await part(page, "submit").press("Enter");
  await part(page, "outcome").getByText("Searching").waitFor();
  assert.equal(await focused(page), "submit");
  await page.keyboard.press("9");
  await page.keyboard.press("Escape");
  await counts(page.locator("dialog[open]"), 0);
  await page.keyboard.press("?");
  await told(page, "Grid: ");
  assert.ok(decodeURIComponent(page.url()).endsWith(EASY), page.url());
});

visit("arrow keys move on the board from any button", LINK, async (page) => {
  await page.locator("#cell-0").click();
  for (const name of ["Play", "Notes", "Notes", "Grid"]) {
    await press(page, name);
    await page.keyboard.press("ArrowDown");
  }
  await page.keyboard.press("9");
  await page.getByRole("gridcell", { name: "r5c1, 9" }).waitFor();
  await part(page, "undo").press("Enter");
  await showsDigits(page, EASY);
  assert.equal(await focused(page), "undo");

  await page.getByRole("link", { name: "Hex" }).click();
  await page.locator("#hex-a1").waitFor();
  await press(page, "Add white");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".hexagon.white", ["b1"]);
});

visit(
  "a failed check does not leave Solved on a changed board",
  `${LINK}&digits=${SOLVED}`,
  async (page) => {
    await told(page, "Solved");
    const mend = await breakEngine(page);
    await page.locator("#cell-1").click();
    await page.keyboard.press("3");
    await told(page, "That did not work");
    await mend();
    await press(page, "Try again");
    await told(page, "Conflict");
  },
);

visit("a failed engine move can be tried again", "#hex?size=3&moves=a1", async (page) => {
  await told(page, "White wins");
  const mend = await breakEngine(page);
  await part(page, "size").selectOption("5");
  await told(page, "That did not work");
  assert.equal(await part(page, "size").inputValue(), "3");
  await part(page, "engine").selectOption("white");
  await told(page, "That did not work");
  await mend();
  await press(page, "Try again");
  await counts(page.locator(".hexagon.white"), 1);
});

visit(
  "a damaged link changes nothing, and says why",
  "#kayles?family=path:5&engine=second",
  async (page) => {
    await told(page, "Your move");
    const link = page.url();
    for (const [fields, cause] of [
      ["family=path:5&moves=0,1", "Move 2 is not legal"],
      ["family=path:5&moves=x", "not a number"],
      ["family=path:5&engine=secon", "should be one of"],
    ]) {
      await page.evaluate((hash) => (location.hash = hash), `kayles?${fields}`);
      await page.getByRole("alert").getByText(cause).waitFor();
      await page.waitForURL(link);
      assert.equal(await part(page, "engine").inputValue(), "second");
    }
  },
);

visit(
  "Geography plays a list of names, and asks if it could be edges",
  "#geography",
  async (page) => {
    await told(page, "Your move");
    await paste(page, "Oslo\nOttawa\nAthens\nSan José");
    await part(page, "about").getByText("4 names").waitFor();
    await part(page, "names").locator(".wins").first().waitFor();
    assert.deepEqual(await part(page, "names").locator(".wins").allTextContents(), [
      "Ottawa",
      "San José",
    ]);
    await press(page, "Ottawa");
    await told(page, "The engine played Athens");
    await press(page, "San José");
    await told(page, "You win");

    await paste(page, "New York\nKuala Lumpur");
    await part(page, "outcome").getByText("names, or of edges").waitFor();
    await page.getByRole("radio", { name: "Names" }).click();
    await part(page, "submit").click();
    await part(page, "about").getByText("2 names").waitFor();
  },
);

visit("only bare moves take the size of the board on show", "#hex?size=4", async (page) => {
  await told(page, "Black to move");
  await paste(page, "b2 c3");
  await page.getByRole("alert").getByText("gives no size").waitFor();
  await counts(page.locator(".hexagon"), 16);
  await paste(page, "(;GM[11];B[a1];W[b2])");
  await counts(page.locator(".hexagon"), 121);
});

visit("a puzzle in 0-F keeps its symbols, and messages name no flag", LINK, async (page) => {
  const full = Array.from({ length: 256 }, (_, cell) => {
    const [row, column] = [cell >> 4, cell % 16];
    return ((4 * row + (row >> 2) + column) % 16).toString(16).toUpperCase();
  }).join("");
  const puzzle = `.${full.slice(1)}`;
  await showsDigits(page, EASY);
  await paste(page, puzzle);
  await showsDigits(page, puzzle);
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /--/);
  await page.keyboard.press("?");
  await told(page, "Place 0 in r1c1");
  await page.keyboard.press("0");
  await told(page, "Solved");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await showsDigits(page, full);

  await paste(page, "name,score\nAda,3\nBo,4");
  await page.locator('#paste [data-tone="bad"]').waitFor();
  assert.doesNotMatch(await part(page, "outcome").innerText(), /--/);
});

visit("Paste opens the page's own links, from any host and for any game", LINK, async (page) => {
  await showsDigits(page, EASY);
  await paste(page, " ");
  await part(page, "outcome").getByText("nothing to open").waitFor();
  await part(page, "text").fill("https://example.org/class/#hex?size=4&moves=a1,b2\n");
  await part(page, "submit").click();
  await shows(page, ".hexagon:is(.black, .white)", ["a1", "b2"]);
  await counts(page.locator("dialog[open]"), 0);
});

visit("Undo's key works from a list, and Escape clears a board", "#hex?size=3", async (page) => {
  await counts(page.locator(".hexagon"), 9);
  await page.keyboard.press("ArrowRight");
  await counts(page.locator(".hexagon.selected"), 1);
  await page.keyboard.press("Escape");
  await counts(page.locator(".hexagon.selected"), 0);
  await part(page, "size").press("ArrowDown");
  await counts(page.locator(".hexagon"), 16);
  assert.equal(await focused(page), "size");
  await page.keyboard.press("Control+z");
  await counts(page.locator(".hexagon"), 9);
});

visit(
  "a wrong size or move is explained in the page's terms",
  "#geography?family=grid:2x2",
  async (page) => {
    /** @param {string} text Typed, as after `fill` Firefox sees no change. */
    const resize = async (text) => {
      await part(page, "size").selectText();
      await page.keyboard.type(`${text}\n`);
    };
    await page.locator("#geography-3").click();
    await page.getByRole("alert").getByText("No move leads there").waitFor();
    await resize("big");
    await page.getByRole("alert").getByText("such as 5").waitFor();
    assert.equal(await part(page, "size").inputValue(), "2x2");
    await resize("2 x 3");
    await counts(page.locator("#geography .piece"), 6);
  },
);
