// Times the engine as the page meets it, in the browser, on each host.
//
//   scripts/build-site && cargo build --release
//   LUDOGRAPH=target/release/ludograph node tests/browser/measure.js PUZZLES COUNT

import { readFileSync } from "node:fs";

import { HOSTS, launchBrowser } from "./hosts.js";

const [file, count] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").split(/\r?\n/);
const puzzles = lines.filter((line) => line && !line.startsWith("#")).slice(0, Number(count));

/**
 * Runs in the page, and gives the milliseconds that each request of each kind took.
 * @param {string[]} puzzles
 */
async function measure(puzzles) {
  const { Asker } = await import(new URL("api.js", location.href).href);
  /** @type {Record<string, number[]>} */
  const times = {};
  /** @type {(kind: string, route: string, question: object) => Promise<any>} */
  const ask = async (kind, route, question) => {
    const start = performance.now();
    const answer = await new Asker().ask(route, question);
    (times[kind] ??= []).push(performance.now() - start);
    return answer;
  };
  for (const { name: level } of await new Asker().ask("sudoku/levels", {})) {
    for (const seed of puzzles.keys()) await ask(`new, ${level}`, "sudoku/new", { level, seed });
  }
  for (const text of puzzles) {
    const { box, allowed, givens } = await ask("open", "sudoku/read", { text });
    let position = { digits: givens, notes: givens.map(() => 0) };
    while (position)
      position = (await ask("hint", "sudoku/hint", { box, allowed, ...position })).after;
  }
  await ask("Hex 6x6, every move", "hex/solve", { size: "6" });
  await ask("Kayles on grid:6x7", "graph/solve", { game: "kayles", family: "grid:6x7", moves: [] });
  await ask("Hex 11x11, given 1 s", "hex/solve", { size: "11", seconds: 1 });
  await ask("a Hex move on 19x19, given 1 s", "hex/move", { size: "19", seconds: 1 });
  return times;
}

const browser = await launchBrowser();
for (const [name, start] of HOSTS) {
  const host = await start();
  try {
    const page = await browser.newPage();
    await page.goto(`${host.address}#hex?size=2`);
    await page.getByText("with best play").waitFor();
    for (const [kind, times] of Object.entries(await page.evaluate(measure, puzzles))) {
      const sorted = Float64Array.from(times).sort();
      const [median, most, all] = [0.5, 0.99, 1].map((share) =>
        sorted[Math.round(share * (sorted.length - 1))].toFixed(1),
      );
      console.log(
        `${name}: ${kind} (${times.length}): median ${median}, 99% ${most}, slowest ${all} ms`,
      );
    }
    await page.close();
  } finally {
    await host.stop();
  }
}
await browser.close();
