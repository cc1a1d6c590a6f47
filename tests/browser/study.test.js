// Variants, the deep rating, and the review of a Hex game.

import assert from "node:assert/strict";

import { counts, part, paste, press, shows, told, visit } from "./support.js";

visit(
  "a review finds the moves that threw the win away",
  "#hex?size=3&moves=a1,c3,b2",
  async (page) => {
    await told(page, "White to move");
    await press(page, "Review the game");
    await part(page, "findings").getByText("2 moves threw the win away").waitFor();
    const [first, second] = await part(page, "findings").getByRole("button").allTextContents();
    assert.match(
      `${first}; ${second}`,
      /^1. Black a1, where (b2|a2|c2|a3|c1) wins; 2. White c3, where/,
    );
    await press(page, second);
    await shows(page, ".hexagon:is(.black, .white)", ["a1"]);
    await told(page, "White wins");
    await counts(part(page, "findings").getByRole("button"), 2);
  },
);

visit("a variant is drawn and checked by its own rules", "#sudoku", async (page) => {
  await page.locator("#cell-80").waitFor();
  await paste(
    page,
    ".Shape~4x4.Cage~4~R1C1~R1C2.Thermo~R1C1~R2C1~R3C1~R4C1.~R2C4_3.~R2C3_1.~R3C2_1",
  );
  await told(page, "killer cage, thermometer");
  await page.reload();
  await page.locator(".clues").getByText("4", { exact: true }).waitFor();
  await page.locator("#cell-0").click();
  for (const key of ["2", "ArrowRight", "4"]) await page.keyboard.press(key);
  await told(page, "A rule does not hold: killer cage");
  await shows(page, ".cell.conflict", ["0", "1"]);
  await press(page, "Hint");
  await told(page, "r1c1 and r1c2");
  await press(page, "Apply");
  await counts(page.locator(".cell .digit"), 3);
});

const HARDEST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

visit(
  "a puzzle beyond the quick techniques gets its deep rating",
  `#sudoku?puzzle=${HARDEST}`,
  async (page) => {
    await part(page, "about")
      .getByText(/rated 10\.\d/)
      .waitFor();
  },
);
