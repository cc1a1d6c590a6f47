// Replays the engine's record of a search.

import { Asker, explain, isCancelled } from "./api.js";
import { button, chosen, counted, enable, html, partsOf, refill } from "./dom.js";

/** @import { Puzzle } from "./sudoku-glyph.js" */

/**
 * @typedef {object} Trace
 * @property {string} algorithm
 * @property {[cell: number, digit: number][]} steps The digit 0 takes a placement back.
 * @property {boolean} whole Whether the steps are all there were.
 * @property {number} nodes
 * @property {"solved" | "unsolvable" | "timeout"} end
 */

/** @type {Record<string, [name: string, idea: string]>} */
const WORDS = {
  backtrack: ["In order", "Colours the vertices in reading order, and backs up when stuck."],
  "fewest-first": ["Fewest first", "Always takes a vertex with the fewest colours left."],
  dsatur: [
    "DSatur",
    "Takes the vertex that touches the most colours; of equals, the one with the most blank neighbours.",
  ],
};
/** Steps a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];

export class Watch {
  /** @type {number[]} */
  digits = [];
  /** The cell of the latest step, or -1. */
  cell = -1;
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {Trace[]} */
  #traces = [];
  #at = 0;
  #frame = 0;
  #asker = new Asker();

  /**
   * @param {HTMLElement} root
   * @param {() => void} onChange
   */
  constructor(root, onChange) {
    const part = (this.part = partsOf(root));
    this.onChange = onChange;
    /** @param {() => number} step */
    const stopAt = (step) => () => {
      this.#seek(step());
      this.pause();
    };
    part.button("rewind").onclick = part.any("race").onchange = stopAt(() => 0);
    part.button("back").onclick = stopAt(() => this.#at - 1);
    part.button("step").onclick = stopAt(() => this.#at + 1);
    part.input("seek").oninput = stopAt(() => part.input("seek").valueAsNumber);
    part.input("speed").oninput = () => this.#describe();
    part.button("run").onclick = () => (this.#frame ? this.pause() : this.#run());
  }

  /** @param {Puzzle} puzzle */
  async load(puzzle) {
    if (puzzle === this.#puzzle && this.#traces.length) return;
    this.leave();
    const race = this.part.any("race");
    const before = this.#traces.length ? chosen(race) : "fewest-first";
    [this.#puzzle, this.#traces] = [puzzle, []];
    refill(race, html("p", { "data-tone": "busy" }, "Searching…"));
    this.#seek(0);
    try {
      this.#traces = await this.#asker.ask("sudoku/trace", puzzleFields(puzzle));
    } catch (error) {
      if (isCancelled(error)) return;
      const retry = button("Try again", () => this.load(puzzle));
      return refill(race, html("p", { "data-tone": "bad" }, explain(error)), retry);
    }
    const most = Math.max(10, ...this.#traces.map(({ nodes }) => nodes));
    const rows = this.#traces.map(({ algorithm, nodes, end }) => {
      const radio = html("input", { type: "radio", name: "algorithm", value: algorithm });
      radio.checked = algorithm === before;
      const bar = html("i");
      bar.style.width = `${(100 * Math.log(nodes + 1)) / Math.log(most + 1)}%`;
      const count = `${end === "timeout" ? "over " : ""}${counted(nodes, "node")}`;
      const name = html("b", {}, WORDS[algorithm][0]);
      return html(
        "label",
        { title: "Bars are logarithmic" },
        radio,
        name,
        html("span", {}, count),
        bar,
      );
    });
    race.replaceChildren(...rows);
    this.#seek(0);
  }

  leave() {
    this.#asker.cancel();
    this.pause();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#describe();
  }

  get #trace() {
    return this.#traces.find(({ algorithm }) => algorithm === chosen(this.part.any("race")));
  }

  get #speed() {
    return SPEEDS[this.part.input("speed").valueAsNumber];
  }

  #run() {
    const length = this.#trace?.steps.length ?? 0;
    if (this.#at === length) this.#seek(0);
    let [last, owed] = [performance.now(), 1];
    const advance = () => {
      // A page that was out of sight goes on from where it was.
      const now = performance.now();
      owed += (Math.min(now - last, 250) * this.#speed) / 1000;
      last = now;
      this.#frame = requestAnimationFrame(advance);
      if (owed >= 1) this.#seek(this.#at + Math.floor(owed));
      owed %= 1;
      if (this.#at === length) this.pause();
    };
    advance();
  }

  /** @param {number} step */
  #seek(step) {
    const steps = this.#trace?.steps ?? [];
    this.#at = Math.min(Math.max(step, 0), steps.length);
    this.digits = [...(this.#puzzle?.givens ?? [])];
    for (let index = 0; index < this.#at; index++) this.digits[steps[index][0]] = steps[index][1];
    const finished = this.#at === steps.length && this.#trace?.whole;
    this.cell = this.#at === 0 || finished ? -1 : steps[this.#at - 1][0];
    this.#describe();
    this.onChange();
  }

  #describe() {
    const { part } = this;
    const trace = this.#trace;
    const length = trace?.steps.length ?? 0;
    Object.assign(part.input("seek"), { max: length, value: this.#at, disabled: !length });
    part.any("at").textContent = [this.#at, length].map((n) => n.toLocaleString("en")).join(" / ");
    part.any("rate").textContent = `${this.#speed.toLocaleString("en")} a second`;
    const label = this.#frame ? "Pause" : "Run";
    // Replacing the text under a pressed pointer would lose the click.
    if (part.button("run").textContent !== label) part.button("run").textContent = label;
    enable(part.button("run"), length);
    enable(part.button("step"), this.#at < length);
    for (const name of ["back", "rewind"]) enable(part.button(name), this.#at > 0);
    part.any("story").textContent = trace ? story(trace, this.#at) : "";
  }
}

/**
 * How the engine is told of a puzzle.
 * @param {Puzzle} puzzle
 */
export function puzzleFields({ box, allowed, first, text, variant }) {
  return variant ? { text } : { box, allowed, first };
}

/**
 * @param {Trace} trace
 * @param {number} at
 */
function story({ algorithm, steps, whole, end }, at) {
  if (at < steps.length) return WORDS[algorithm][1];
  if (!whole) return `The search went on; only its first ${counted(at, "step")} are recorded.`;
  if (end === "unsolvable") return "Every choice failed: this graph has no proper colouring.";
  const undone = steps.filter(([, digit]) => digit === 0).length;
  return `Coloured, with ${undone ? counted(undone, "choice") : "nothing"} taken back.`;
}
