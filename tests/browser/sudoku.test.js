import assert from "node:assert/strict";

import {
  EASY,
  PHONE,
  SOLVED,
  centre,
  counts,
  part,
  paste,
  press,
  tap,
  told,
  visit,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const HARD = ".514.78..........5.....81.6.92..63......35.....4.......6...1.9.4.57......19....28";
const HARD_SOLVED =
  "651427839987613245243598176892146357176935482534872961368251794425789613719364528";
const BLANKS = [...EASY].flatMap((symbol, cell) => (symbol === "." ? [cell] : []));
const LINK = `#sudoku?puzzle=${EASY}`;
/** The puzzle with all but its first two rows filled in. */
const NEARLY_DONE = `${LINK}&digits=${".".repeat(18)}${SOLVED.slice(18)}`;

/**
 * The digits on show, once it is checked that both views show the same.
 * @param {Page} page
 */
async function shown(page) {
  await page.locator("#cell-0").waitFor({ state: "attached" });
  const [grid, graph] = await page.evaluate(() =>
    ["cell", "vertex"].map((view) => {
      /** @type {(_: Element, cell: number) => string} */
      const read = (_, cell) =>
        document.querySelector(`#${view}-${cell} .digit`)?.textContent ?? ".";
      return Array.from(document.querySelectorAll(".cell"), read).join("");
    }),
  );
  assert.equal(graph, grid);
  return grid;
}

/**
 * @param {Page} page
 * @param {string} digit
 */
const key = (page, digit) => part(page, "pad").getByRole("button", { name: digit });

visit("a puzzle is played to the end in the grid, by keyboard", NEARLY_DONE, async (page) => {
  await page.locator("#cell-0").click();
  for (let row = 0; row < 2; row++) {
    for (let step = 0; step < 9; step++) {
      const cell = 9 * row + (row % 2 ? 8 - step : step);
      if (EASY[cell] === ".") await page.keyboard.press(SOLVED[cell]);
      await page.keyboard.press(step === 8 ? "ArrowDown" : row % 2 ? "ArrowLeft" : "ArrowRight");
    }
  }
  await told(page, "Solved");
  assert.equal(await shown(page), SOLVED);
});

visit(
  "a puzzle is played to the end in the graph, by mouse",
  `${NEARLY_DONE}&layout=circle`,
  async (page) => {
    await page.locator("#vertex-0").waitFor();
    for (const cell of BLANKS.filter((cell) => cell < 18)) {
      for (const target of [page.locator(`#vertex-${cell}`), key(page, SOLVED[cell])]) {
        const { x, y } = await centre(target);
        await page.mouse.click(x, y);
      }
    }
    await told(page, "Solved");
    assert.equal(await shown(page), SOLVED);
  },
);

visit(
  "a phone plays in both views by touch",
  LINK,
  async (page) => {
    await tap(page.locator("#cell-1"));
    await tap(key(page, "9"));
    await tap(part(page, "view").getByText("Graph"));
    await tap(page.locator("#vertex-5"));
    await tap(key(page, "7"));
    assert.equal((await shown(page)).slice(0, 9), "394617..5");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  },
  PHONE,
);

visit("a vertex lights its neighbours and its cliques", LINK, async (page) => {
  /** @param {string} layer */
  const edges = async (layer) => {
    const paths = await page.locator(`.edges.${layer}`).all();
    return Promise.all(
      paths.map(async (path) => (await path.getAttribute("d"))?.match(/M/g)?.length),
    );
  };
  await page.locator("#vertex-40").click();
  await counts(page.locator(".vertex.neighbour"), 20);
  await counts(page.locator(".house.lit"), 3);
  // Columns, rows, boxes. Two cells in one box and one line count for the box.
  assert.deepEqual(await edges("all"), [243, 243, 324]);
  assert.deepEqual(await edges("touching"), [6, 6, 8]);
  assert.deepEqual(await edges("clique"), [27, 27, 48]);
});

visit("a conflict is marked in both views, and undone", LINK, async (page) => {
  await page.locator("#cell-1").click();
  await page.keyboard.press("5");
  await told(page, "r1c2, r1c9");
  await counts(page.locator(".cell .conflict"), 2);
  await counts(page.locator(".vertex .conflict"), 2);
  await page.keyboard.press("Control+z");
  await counts(page.locator(".conflict"), 0);
  assert.equal(await shown(page), EASY);
  await part(page, "redo").click();
  await counts(page.locator(".vertex .conflict"), 2);
});

visit("hints point to a mistake, then give a step for both views", LINK, async (page) => {
  await page.locator("#cell-2").click();
  await page.locator("#cell-5").click();
  await page.keyboard.press("8");
  await part(page, "hint").click();
  await told(page, "No solution agrees with your r1c6");
  await counts(page.locator("#cell-5 .conflict, #vertex-5 .conflict"), 2);
  await part(page, "hint").click();
  assert.equal(await shown(page), EASY);

  await part(page, "hint").click();
  await told(page, /Grid: .*Place \d in r\dc\d.*Graph: .*vertex.*clique/);
  await part(page, "hint").click();
  const after = await shown(page);
  const filled = BLANKS.filter((cell) => after[cell] !== ".");
  assert.deepEqual(
    filled.map((cell) => after[cell] === SOLVED[cell]),
    [true],
  );
});

visit(
  "hints strike out candidates where no digit can be placed",
  `#sudoku?puzzle=${HARD}`,
  async (page) => {
    await page.locator("#cell-0").waitFor();
    const struck = page.locator(".cell .struck");
    do {
      if ((await part(page, "hint").textContent()) === "Apply") await page.keyboard.press("?");
      await page.keyboard.press("?");
      await part(page, "hint").getByText("Apply").waitFor();
    } while (!(await struck.count()));
    const [notes, gone] = [await page.locator(".cell .note").count(), await struck.count()];
    await page.keyboard.press("?");
    await counts(page.locator(".cell .note"), notes - gone);
    assert.match(HARD_SOLVED, new RegExp(await shown(page)));
  },
);

visit("the layout changes smoothly, and a vertex can be dragged", LINK, async (page) => {
  await page.locator("#vertex-0").waitFor();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const middle = await centre(part(page, "graph"));
  const vertex = page.locator("#vertex-40");
  /** @param {number} cell */
  const reach = async (cell) => {
    const { x, y } = await centre(page.locator(`#vertex-${cell}`));
    return Math.hypot(x - middle.x, y - middle.y);
  };
  const start = await reach(40);
  await press(page, "Circle");
  await page.clock.runFor(300);
  const halfway = await reach(40);
  await page.clock.runFor(1000);
  const end = await reach(40);
  assert.ok(start + 30 < halfway && halfway < end - 30, `${[start, halfway, end]}`);
  for (const cell of [0, 17, 63, 80]) assert.ok(Math.abs((await reach(cell)) - end) < 1);

  const edges = () => page.locator(".edges.all.box").getAttribute("d");
  const [from, before] = [await centre(vertex), await edges()];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(middle.x, middle.y, { steps: 3 });
  await page.mouse.up();
  assert.ok((await reach(40)) < 1);
  assert.notEqual(await edges(), before);
});

visit("a search is stepped, run, paused and finished", LINK, async (page) => {
  await press(page, "Watch a search");
  await counts(part(page, "race").getByText(/\d nodes/), 3);
  await page.getByLabel("In order").click();
  await part(page, "step").click();
  assert.equal(await shown(page), `39${EASY.slice(2)}`);

  await part(page, "speed").fill("1");
  await part(page, "run").click();
  await part(page, "at")
    .getByText(/^([3-9]|\d\d) /)
    .waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  assert.notEqual(await shown(page), SOLVED);
  await part(page, "speed").fill("12");
  await page.getByRole("button", { name: "Run" }).click();
  await part(page, "story").getByText("Coloured, with").waitFor();
  assert.equal(await shown(page), SOLVED);

  await press(page, "Play");
  assert.equal(await shown(page), EASY);
});

visit("the link restores digits, notes and layout", LINK, async (page) => {
  await page.locator("#cell-1").click();
  await page.keyboard.press("9");
  await page.locator("#cell-6").click();
  await page.keyboard.press("Shift+Digit7");
  await part(page, "notes").click();
  await key(page, "8").click();
  await press(page, "Boxes");
  assert.ok(page.url().endsWith("&digits=.9&notes=,,,,,,78&layout=boxes"), page.url());
  await page.reload();
  assert.equal(await shown(page), `39${EASY.slice(2)}`);
  await page.getByRole("gridcell", { name: "r1c7, notes 7 8" }).waitFor();
  await page.getByRole("option", { name: "r1c7, notes 7 8" }).waitFor();
  await page.getByRole("button", { name: "Boxes", pressed: true }).waitFor();
});

visit("new puzzles come by rating and by clue count", "", async (page) => {
  await part(page, "about")
    .getByText(/rated 1\.[25]/)
    .waitFor();
  await part(page, "new").click();
  await page.getByLabel("Expert").click();
  await part(page, "submit").click();
  await part(page, "about")
    .getByText(/rated [456]\./)
    .waitFor();
  await part(page, "new").click();
  await page.getByLabel("By clue count").click();
  await part(page, "clues").fill("19");
  await part(page, "submit").click();
  await part(page, "about").getByText("19 clues").waitFor();
  assert.equal((await shown(page)).replaceAll(".", "").length, 19);
});

visit("pasted puzzles are read, or refused with the text kept", LINK, async (page) => {
  await paste(page, `id,quizzes\n7,${HARD.replaceAll(".", "0")}`);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  assert.equal(await shown(page), HARD);
  await paste(page, "1 . | . 4\n. 4 | 1 .\n----+----\n2 . | . 3\n. 3 | 2 .");
  await counts(page.locator(".cell"), 16);
  await paste(page, EASY.slice(1));
  await part(page, "outcome").getByText("80").waitFor();
  assert.equal(await part(page, "text").inputValue(), EASY.slice(1));
});

visit("a damaged link says so, and a puzzle is shown anyway", "#sudoku?puzzle=12", async (page) => {
  await page.getByRole("alert").getByText("That link cannot be opened").waitFor();
  assert.equal((await shown(page)).length, 81);
});
