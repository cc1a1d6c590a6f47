// The puzzle as a grid.

import { classes, set, svg } from "./dom.js";
import { range } from "./layouts.js";
import { CELL, Glyph } from "./sudoku-glyph.js";

/** @import { Point } from "./layouts.js" */
/** @import { Puzzle, Scene } from "./sudoku-glyph.js" */

export class GridView {
  /** @type {Point[]} */
  points = [];
  /** @type {{node: SVGGElement, glyph: Glyph}[]} */
  #cells = [];
  /** @type {SVGRectElement[]} */
  #houses = [];
  #chain = svg("path", { class: "chain" });
  #cursor = svg("rect", { class: "cursor", width: CELL - 2, height: CELL - 2, rx: 5 });

  /**
   * @param {SVGSVGElement} root
   * @param {(cell: number) => void} onPick
   */
  constructor(root, onPick) {
    this.root = root;
    this.onPick = onPick;
  }

  /** @param {Puzzle} puzzle */
  load(puzzle) {
    const side = puzzle.symbols.length;
    const span = side * CELL;
    this.points = range(side * side).map((cell) => [
      ((cell % side) + 0.5) * CELL,
      (Math.floor(cell / side) + 0.5) * CELL,
    ]);
    this.#cells = this.points.map(([x, y], cell) => {
      const glyph = new Glyph(puzzle, cell, false);
      const tile = { class: "tile", x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
      const place = { id: `cell-${cell}`, role: "gridcell", transform: `translate(${x} ${y})` };
      const node = svg("g", place, svg("rect", tile), glyph.node);
      node.addEventListener("click", () => this.onPick(cell));
      return { node, glyph };
    });
    this.#houses = puzzle.houses.map(({ kind, cells }) => {
      const [[x, y], [right, bottom]] = [Math.min, Math.max].map(
        (end) => this.points[end(...cells)],
      );
      const size = { width: right - x + CELL, height: bottom - y + CELL };
      return svg("rect", { class: `house ${kind}`, x: x - CELL / 2, y: y - CELL / 2, ...size });
    });

    /** @type {(kind: string, rows: number, columns: number) => SVGPathElement} */
    const lines = (kind, rows, columns) => {
      const level = range(side / rows).map((i) => `M0 ${i * rows * CELL}h${span}`);
      const upright = range(side / columns).map((i) => `M${i * columns * CELL} 0v${span}`);
      return svg("path", { class: kind, d: [...level.slice(1), ...upright.slice(1)].join("") });
    };
    const { shapes = [], margin: room = 0 } = puzzle.variant ?? {};
    const [ruler, outside] = [span / 27, room * CELL];
    const margin = ruler + outside;
    const clues = shapes.map(([tag, attributes, text]) => svg(tag, attributes, text));
    // A variant's clues come with the lines of its grid, and lie under the digits.
    const under = { class: "clues", transform: `scale(${CELL})`, "aria-hidden": "true" };
    const frame = [
      lines("rule", 1, 1),
      lines("rule heavy", ...puzzle.box),
      svg("rect", { class: "rule heavy", width: span, height: span, rx: 2 }),
    ];
    const rulers = range(side).flatMap((index) => {
      const [along, off] = [(index + 0.5) * CELL, -outside - 0.6 * ruler];
      const number = String(index + 1);
      return [svg("text", { x: along, y: off }, number), svg("text", { x: off, y: along }, number)];
    });
    const nodes = this.#cells.map(({ node }) => node);
    const rows = range(side).map((row) => nodes.slice(row * side, (row + 1) * side));
    const sheet = span + 2 * outside;
    const extent = sheet + ruler + 2;
    set(this.root, { viewBox: `${-margin} ${-margin} ${extent} ${extent}` }).replaceChildren(
      svg("g", { class: "rulers", "font-size": 0.62 * ruler, "aria-hidden": "true" }, ...rulers),
      svg("rect", { class: "paper", x: -outside, y: -outside, width: sheet, height: sheet }),
      ...this.#houses,
      svg("g", under, ...clues),
      this.#chain,
      ...rows.map((cells) => svg("g", { role: "row" }, ...cells)),
      ...(puzzle.variant ? [] : frame),
      this.#cursor,
    );
  }

  /** @param {Scene} scene */
  show({ looks, selected, houses, edges, hinting, chain }) {
    const witnesses = hinting
      ? edges.flat().filter((cell) => looks[cell].digit && !looks[cell].proposed)
      : [];
    this.#cells.forEach(({ node, glyph }, cell) => {
      const { hinted, conflict } = looks[cell];
      glyph.show(looks[cell]);
      const state = { "aria-label": glyph.label, "aria-selected": String(cell === selected) };
      set(node, {
        class: classes({ cell: true, hinted, conflict, witness: witnesses.includes(cell) }),
        ...state,
      });
    });
    this.#houses.forEach((node, house) => node.classList.toggle("lit", houses.includes(house)));
    set(this.#chain, { d: chain.map(([a, b]) => `M${this.points[a]}L${this.points[b]}`).join("") });
    const [x, y] = this.points[Math.max(selected, 0)].map((centre) => centre - CELL / 2 + 1);
    set(this.#cursor, { x, y, visibility: selected < 0 ? "hidden" : "visible" });
    set(this.root, { "aria-activedescendant": selected < 0 ? "" : `cell-${selected}` });
  }
}
