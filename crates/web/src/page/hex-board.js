// The Hex board. Black joins top and bottom, White left and right.

import { classes, set, svg } from "./dom.js";
import { onCircle, range } from "./layouts.js";

/** @import { Point } from "./layouts.js" */

/** @typedef {"black" | "white"} Colour */

/**
 * @typedef {object} Position Cells have names such as `c4`.
 * @property {number} columns
 * @property {number} rows
 * @property {string[]} black
 * @property {string[]} white
 * @property {Colour} turn
 * @property {Colour | null} winner Set once the game is over.
 * @property {string[]} chain The winner's shortest chain, from edge to edge.
 * @property {string | null} last The stone that the last move put down.
 */

/**
 * @typedef {object} Connection
 * @property {Colour} colour
 * @property {[string, string]} ends Each is an edge, such as `top`, or a stone of a group.
 * @property {string[]} carrier
 * @property {string | null} key The move that a semi-connection needs.
 */

/**
 * @typedef {object} Marks
 * @property {string[]} wins
 * @property {string[]} must
 * @property {number} selected
 * @property {Connection | undefined} connection
 */

/** From a cell's centre to a corner. */
const REACH = 30;
const WIDTH = REACH * Math.sqrt(3);

/** @param {number} column */
const letter = (column) => String.fromCharCode(97 + column);

/**
 * @param {number} column
 * @param {number} row
 * @returns {Point}
 */
const centre = (column, row) => [(column + row / 2) * WIDTH, 1.5 * REACH * row];

export class HexBoard {
  /** @type {Point[]} */
  points = [];
  /** @type {string[]} */
  names = [];
  /** @type {SVGGElement[]} */
  #cells = [];
  /** @type {[string, SVGPathElement][]} */
  #edges = [];
  #chain = svg("path", { class: "winning-chain" });
  #size = "";

  /**
   * @param {SVGSVGElement} root
   * @param {(cell: string) => void} onPick
   */
  constructor(root, onPick) {
    this.root = root;
    this.onPick = onPick;
  }

  /**
   * @param {Position} position
   * @param {Marks} marks
   */
  show(position, { wins, must, selected, connection }) {
    if (this.#size !== `${position.columns}x${position.rows}`) this.#build(position);
    this.#cells.forEach((node, index) => {
      const name = this.names[index];
      const told = {
        black: position.black.includes(name),
        white: position.white.includes(name),
        wins: wins.includes(name),
        must: must.includes(name) && !connection,
        carrier: connection?.carrier.includes(name),
        key: connection?.key === name,
        joining: position.chain.includes(name),
      };
      const end = connection?.ends.includes(name);
      const shown = {
        hexagon: true,
        ...told,
        end,
        last: name === position.last,
        selected: index === selected,
      };
      const label = `${name} ${classes(told)}`.trim();
      set(node, { class: classes(shown), "aria-label": label });
    });
    const chain = position.chain.map((name) => centre(...this.points[this.names.indexOf(name)]));
    set(this.#chain, { d: chain.length ? `M${chain[0]}L${chain.join("L")}` : "" });
    for (const [name, path] of this.#edges) {
      path.classList.toggle("end", Boolean(connection?.ends.includes(name)));
    }
    set(this.root, { "aria-activedescendant": selected < 0 ? "" : `hex-${this.names[selected]}` });
  }

  /** @param {Position} position */
  #build({ columns, rows }) {
    this.#size = `${columns}x${rows}`;
    const places = range(columns * rows).map((i) => [i % columns, Math.floor(i / columns)]);
    this.points = places.map(([column, row]) => [column, row]);
    this.names = places.map(([column, row]) => letter(column) + (row + 1));
    /** @param {number} reach */
    const outline = (reach) =>
      range(6)
        .map((corner) => onCircle(corner / 6, reach))
        .join(" ");
    this.#cells = places.map(([column, row], index) => {
      const name = this.names[index];
      const node = svg(
        "g",
        { id: `hex-${name}`, role: "option", transform: `translate(${centre(column, row)})` },
        svg("title", {}, name),
        svg("polygon", { points: outline(REACH) }),
        svg("polygon", { class: "ring", points: outline(REACH - 2) }),
        svg("circle", { class: "stone", r: 20 }),
        svg("circle", { class: "mark", r: 8 }),
      );
      node.addEventListener("click", () => this.onPick(name));
      return node;
    });

    // Corners count clockwise from the top of a cell.
    /** @type {(column: number, row: number, ...corners: number[]) => Point[]} */
    const along = (column, row, ...corners) =>
      corners.map((corner) => onCircle(corner / 6, REACH, centre(column, row)));
    /** @type {[name: string, colour: Colour, line: Point[]][]} */
    const sides = [
      ["left", "white", range(rows).flatMap((row) => along(0, row, 5, 4, 3))],
      ["right", "white", range(rows).flatMap((row) => along(columns - 1, row, 0, 1, 2))],
      ["top", "black", range(columns).flatMap((column) => along(column, 0, 5, 0, 1))],
      ["bottom", "black", range(columns).flatMap((column) => along(column, rows - 1, 4, 3, 2))],
    ];
    // Where two edges share a side of a corner cell, each takes half.
    /** @type {(a: Point, b: Point) => Point} */
    const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    const [left, right, top, bottom] = sides.map(([, , line]) => line);
    right[0] = top[top.length - 1] = middle(right[0], right[1]);
    bottom[0] = left[left.length - 1] = middle(bottom[0], bottom[1]);
    /** @type {(kind: string, line: Point[]) => SVGPathElement} */
    const border = (kind, line) =>
      svg("path", { class: `border ${kind}`, d: `M${line.join("L")}` });
    this.#edges = sides.map(([name, , line]) => [name, border("outline", line)]);

    /** @type {(text: string, at: Point) => SVGTextElement} */
    const label = (text, [x, y]) => svg("text", { x, y }, text);
    const labels = [
      ...range(columns).map((column) => label(letter(column), centre(column, -1.08))),
      ...range(rows).map((row) => label(String(row + 1), centre(-1.02, row))),
    ];
    const [far, low] = centre(columns - 1, rows - 1);
    const type = { "font-size": 11 + Math.max(columns, rows) / 2, "aria-hidden": "true" };
    set(this.root, { viewBox: `-68 -62 ${far + 116} ${low + 110}` }).replaceChildren(
      ...this.#edges.map(([, path]) => path),
      ...sides.map(([, colour, line]) => border(colour, line)),
      svg("g", { class: "rulers", ...type }, ...labels),
      ...this.#cells,
      this.#chain,
    );
  }
}
