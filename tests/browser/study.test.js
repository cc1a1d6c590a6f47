// Variants, the deep rating, and the review of a Hex game.

import assert from "node:assert/strict";

import { counts, part, paste, press, shows, told, visit } from "./support.js";

visit("a review finds the moves that threw the win away", "#hex?size=3&moves=a1,c3,b2", async (page) => {
  await told(page, "White to move");
  await press(page, "Review the game");
  await part(page, "findings").getByText("2 moves threw the win away").waitFor();
  const [first, second] = await part(page, "findings").getByRole("button").allTextContents();
  assert.match(`${first}; ${second}`, /^1. Black a1, where (b2|a2|c2|a3|c1) wins; 2. White c3, where/);
  await press(page, second);
  await shows(page, ".hexagon:is(.black, .white)", ["a1"]);
  await told(page, "White wins");
  await counts(part(page, "findings").getByRole("button"), 2);
});
