// The puzzle as a graph: a vertex for each cell, and an edge where two may not be alike.

import { classes, set, svg } from "./dom.js";
import { onCircle } from "./layouts.js";
import { Stage } from "./stage.js";
import { DISC, Glyph, KINDS } from "./sudoku-glyph.js";

/** @import { Edge, Layout, Point } from "./layouts.js" */
/** @import { Kind, Puzzle, Scene } from "./sudoku-glyph.js" */

const SPAN = 560;

export class GraphView {
  /** @type {{node: SVGGElement, glyph: Glyph}[]} */
  #vertices = [];
  /** @type {Puzzle | undefined} */
  #puzzle;
  #selected = -1;
  /** Each path with the edges that it draws. @type {Map<string, [SVGPathElement, Edge[]]>} */
  #layers = new Map();

  /**
   * @param {SVGSVGElement} root
   * @param {(cell: number) => void} onPick
   */
  constructor(root, onPick) {
    this.root = set(root, { viewBox: `0 0 ${SPAN} ${SPAN}` });
    this.stage = new Stage(root, () => this.#draw(), onPick);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} layout
   */
  load(puzzle, layout) {
    this.#puzzle = puzzle;
    this.#selected = -1;
    this.#vertices = puzzle.givens.map((_, cell) => {
      const glyph = new Glyph(puzzle, cell, true);
      const halo = svg("circle", { class: "halo", r: DISC + 5 });
      return { node: svg("g", { id: `vertex-${cell}`, role: "option" }, halo, glyph.node), glyph };
    });
    // Boxes come last, to lie on top.
    const kinds = [...KINDS].reverse();
    const names = ["all", "clique", "touching"].flatMap((level) =>
      kinds.map((kind) => `${level} ${kind}`),
    );
    this.#layers.clear();
    for (const name of [...names, "chain", "clash"]) {
      this.#layers.set(name, [svg("path", { class: `edges ${name}` }), []]);
    }
    this.root.replaceChildren(
      ...Array.from(this.#layers.values(), ([path]) => path),
      ...this.#vertices.map(({ node }) => node),
    );
    this.stage.jump(layoutOf(puzzle, layout));
    for (const kind of KINDS) this.#fill(`all ${kind}`, puzzle.edges[kind]);
  }

  /** @param {string} layout */
  rearrange(layout) {
    if (this.#puzzle) this.stage.glide(layoutOf(this.#puzzle, layout));
  }

  /** @param {Scene} scene */
  show({ looks, selected, houses, edges: lit, hinting, conflicts, chain }) {
    if (!this.#puzzle) return;
    const { edges, houses: all } = this.#puzzle;
    const cliques = houses.map((house) => new Set(all[house].cells));
    const near = new Set([...cliques.flatMap((clique) => [...clique]), ...lit.flat()]);
    const pairs = new Set(lit.map(([a, b]) => Math.min(a, b) * looks.length + Math.max(a, b)));
    for (const kind of KINDS) {
      const touching = edges[kind].filter(([a, b]) => pairs.has(a * looks.length + b));
      const inside = edges[kind].filter(([a, b]) => cliques.some((c) => c.has(a) && c.has(b)));
      this.#fill(`touching ${kind}`, touching);
      this.#fill(`clique ${kind}`, inside);
    }
    this.#fill("chain", chain);
    this.#fill("clash", conflicts);

    const focused = near.size > 0 || hinting;
    this.root.classList.toggle("focused", focused);
    this.root.classList.toggle("hinting", hinting);
    this.#vertices.forEach(({ node, glyph }, cell) => {
      const { hinted, conflict, struck, stressed } = looks[cell];
      glyph.show(looks[cell]);
      const isSelected = cell === selected;
      const matters = near.has(cell) || isSelected || hinted || conflict || struck || stressed;
      const neighbour = near.has(cell) && !isSelected;
      const roles = { selected: isSelected, neighbour, hinted, far: focused && !matters };
      const state = { "aria-label": glyph.label, "aria-selected": String(isSelected) };
      set(node, { class: classes({ vertex: true, ...roles }), ...state });
    });
    set(this.root, { "aria-activedescendant": selected < 0 ? "" : `vertex-${selected}` });
    // The last vertex lies on top.
    if (selected !== this.#selected && selected >= 0) {
      this.root.append(this.#vertices[selected].node);
    }
    this.#selected = selected;
  }

  /**
   * @param {string} name
   * @param {Edge[]} edges
   */
  #fill(name, edges) {
    const layer = this.#layers.get(name);
    if (!layer) return;
    layer[1] = edges;
    set(layer[0], { d: this.stage.path(edges) });
  }

  #draw() {
    for (const [path, edges] of this.#layers.values()) set(path, { d: this.stage.path(edges) });
    const { points, radius } = this.stage.layout;
    this.root.classList.toggle("crowded", radius < 12);
    this.#vertices.forEach(({ node }, cell) => {
      const [x, y] = points[cell].map((value) => value.toFixed(1));
      set(node, { transform: `translate(${x} ${y}) scale(${(radius / DISC).toFixed(3)})` });
    });
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {string} name
 * @returns {Layout}
 */
function layoutOf({ symbols: { length: side }, box: [rows, columns], houses, givens }, name) {
  const middle = SPAN / 2;
  /** @param {(box: number, index: number) => Point} place */
  const byBox = (place) => {
    const points = givens.map(() => /** @type {Point} */ ([0, 0]));
    const boxes = houses.filter(({ kind }) => kind === "box");
    boxes.forEach(({ cells }, box) => cells.forEach((cell, i) => (points[cell] = place(box, i))));
    return points;
  };
  if (name === "circle") {
    // Box by box, with half a place between boxes.
    const places = side * (side + 0.5);
    const radius = Math.min(24, (Math.PI * (middle - 24)) / places);
    const turns = (/** @type {number} */ place) => (place + 0.75) / places;
    /** @type {(box: number, index: number) => Point} */
    const place = (box, i) =>
      onCircle(turns(box * (side + 0.5) + i), middle - radius - 3, [middle, middle]);
    return { points: byBox(place), radius, bend: 0, sag: 1 };
  }
  if (name === "boxes") {
    const room = SPAN / Math.max(rows, columns) / 2;
    const radius = Math.min(26, (1.55 * room) / side);
    /** @type {(box: number, index: number) => Point} */
    const place = (box, index) =>
      onCircle(index / side, 0.87 * room - radius, [
        (((box % rows) + 0.5) * SPAN) / rows,
        ((Math.floor(box / rows) + 0.5) * SPAN) / columns,
      ]);
    return { points: byBox(place), radius, bend: 0 };
  }
  // The margin leaves room for the bow of the longest edges.
  const step = (SPAN - 22) / side;
  /** @param {number} index */
  const at = (index) => (index + 0.5) * step;
  /** @type {Point[]} */
  const points = givens.map((_, cell) => [at(cell % side), 22 + at(Math.floor(cell / side))]);
  return { points, radius: Math.min(30, 0.31 * step), bend: 1 };
}
