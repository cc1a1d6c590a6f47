// History belongs to the game, and survives.

import assert from "node:assert/strict";

import { EASY, counts, part, paste, press, shows, showsDigits, told, visit } from "./support.js";

const STONES = ".hexagon:is(.black, .white)";
const BEGUN = `39${EASY.slice(2)}`;

visit(
  "a pasted Hex game is stepped through, and keeps its branches",
  "#hex?size=3",
  async (page) => {
    await paste(page, "(;GM[11]SZ[5];B[a2];W[swap-pieces];B[c3];W[d2])");
    await shows(page, STONES, ["b1", "c3", "d2"]);
    await page.reload();
    await shows(page, STONES, ["b1", "c3", "d2"]);
    await part(page, "undo").click();
    await shows(page, STONES, ["b1", "c3"]);
    await part(page, "ply").fill("1");
    await shows(page, ".hexagon.black", ["a2"]);
    await part(page, "redo").click();
    await shows(page, ".hexagon.white", ["b1"]);

    await page.locator("#hex-e5").click();
    await shows(page, STONES, ["b1", "e5"]);
    await page.keyboard.press("[");
    await press(page, "c3 (2 moves)");
    await part(page, "to-end").click();
    await shows(page, STONES, ["b1", "c3", "d2"]);
  },
);

visit(
  "a Hex link holds the order of the moves",
  "#hex?size=4&moves=d1,a4,b2&ahead=c3",
  async (page) => {
    await shows(page, STONES, ["d1", "a4", "b2"]);
    await part(page, "undo").click();
    await shows(page, STONES, ["d1", "a4"]);
    assert.ok(page.url().endsWith("#hex?size=4&moves=d1,a4&ahead=b2,c3"), page.url());
    await part(page, "to-end").click();
    await shows(page, STONES, ["d1", "a4", "b2", "c3"]);
  },
);

visit(
  "a link of stones opens, and is played on",
  "#hex?size=4&black=a1,c3&white=b2&turn=white&engine=black",
  async (page) => {
    await page.locator("#hex-d4").click();
    await counts(page.locator(STONES), 5);
    await page.reload();
    await counts(page.locator(STONES), 5);
    await part(page, "undo").click();
    await shows(page, STONES, ["a1", "c3", "b2"]);
    await part(page, "redo").click();
    await counts(page.locator(STONES), 5);
    assert.equal(await part(page, "engine").inputValue(), "black");
  },
);

visit(
  "a Sudoku outlasts New, Back, a reload and another game",
  `#sudoku?puzzle=${EASY}`,
  async (page) => {
    await page.locator("#cell-1").click();
    await page.keyboard.press("9");
    await part(page, "new").click();
    await part(page, "submit").click();
    await page.waitForURL((url) => !url.hash.includes(EASY));
    await page.evaluate(() => history.back());
    await showsDigits(page, BEGUN);

    await page.getByRole("link", { name: "Hex" }).click();
    await page.locator("#hex-a1").waitFor();
    await page.reload();
    await page.getByRole("link", { name: "Sudoku" }).click();
    await page.locator("#cell-0").waitFor();
    await showsDigits(page, BEGUN);
    await page.goto(page.url().split("#")[0]);
    await showsDigits(page, BEGUN);
    await part(page, "undo").click();
    await showsDigits(page, EASY);
  },
);

visit(
  "Undo brings back a Kayles game after Restart and Paste",
  "#kayles?family=path:9&moves=0,4",
  async (page) => {
    const taken = "#kayles .piece:is(.first, .second)";
    await shows(page, taken, ["0", "4"]);
    await part(page, "new").click();
    await shows(page, taken, []);
    await paste(page, "a b\nb c");
    await counts(page.locator("#kayles .piece"), 3);
    await page.reload();
    await counts(page.locator("#kayles .piece"), 3);
    await part(page, "undo").click();
    await part(page, "undo").click();
    await shows(page, taken, ["0", "4"]);

    // A move made in an earlier game does not cost the later ones.
    await page.locator("#kayles-8").click();
    await shows(page, taken, ["0", "4", "8"]);
    await part(page, "games").click();
    await counts(part(page, "list").getByRole("button"), 3);
    await part(page, "list").getByText("3 vertices").click();
    await counts(page.locator("#kayles .piece"), 3);
  },
);

visit("two tabs on one game both keep their moves", "#hex?size=3&moves=a1", async (page) => {
  await told(page, "White to move");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("#hex-b2").click();
  await shows(other, STONES, ["a1", "b2"]);
  await page.bringToFront();
  await page.waitForFunction(() => Object.values(localStorage).join().includes("b2"));
  await page.locator("#hex-c3").click();
  await shows(page, STONES, ["a1", "c3"]);
  await page.evaluate(() => localStorage.setItem("ludograph.1.hex.damaged", '{"steps":[{'));
  await page.reload();
  await shows(page, STONES, ["a1", "c3"]);
  await part(page, "games").click();
  await counts(part(page, "list").getByText("2 moves"), 2);
});
