// The graph on which Kayles or Geography is played.

import { classes, set, svg } from "./dom.js";
import { arrange, boundsOf, distance, onCircle } from "./layouts.js";
import { Stage } from "./stage.js";

/** @import { Edge, Point } from "./layouts.js" */

/**
 * @typedef {object} Position As the engine describes it.
 * @property {string | null} family
 * @property {string[]} names
 * @property {Edge[]} edges
 * @property {boolean} directed
 * @property {number | null} start Geography's.
 * @property {number | null} token Geography's.
 * @property {number[]} legal
 * @property {number[]} gone Vertices that are out of the game.
 * @property {number[]} spent Edges that are out of the game.
 * @property {string | null} remark
 */

/**
 * @typedef {object} Marks
 * @property {number[]} played The vertices to number, in the order of play.
 * @property {Map<number, {label: string, wins: boolean}>} values
 * @property {number} selected
 */

/** The radius of a vertex, in its own units. */
const BODY = 22;
const MARGIN = 44;
/** With more vertices than this, names would hide the graph. A family's say nothing. */
const MAX_NAMED = 60;

export class GameBoard {
  /** @type {Position | undefined} */
  #position;
  /** @type {{node: SVGGElement, value: SVGTextElement}[]} */
  #vertices = [];
  /** How far each edge bows to avoid others between the same vertices. @type {number[]} */
  #bows = [];
  /** The direction in which each vertex's loops point. @type {number[]} */
  #loops = [];
  #layers = ["gone", "live", "open"].map((kind) => {
    const [lines, heads] = [svg("path"), svg("path", { class: "heads" })];
    return { kind, lines, heads, node: svg("g", { class: `arcs ${kind}` }, lines, heads) };
  });

  /**
   * @param {SVGSVGElement} root
   * @param {string} game
   * @param {(vertex: number) => void} onPick
   */
  constructor(root, game, onPick) {
    this.root = root;
    this.game = game;
    this.stage = new Stage(root, () => this.#draw(), onPick);
  }

  /** @param {Position} position */
  load(position) {
    const { family, names, edges } = (this.#position = position);
    const drawing = arrange(family, names.length, edges);
    const { width, height } = this.root.getBoundingClientRect();
    const isNarrow = matchMedia("(width < 700px) and (orientation: portrait)").matches;
    const across = Math.min(Math.max(1.15 * width, 480), 840);
    /** @type {Point} */
    const frame = isNarrow ? [400, 440] : [across, (across * height) / width];
    // A family's drawing has a right way up; any other can stand on end to suit a phone.
    const turned = drawing.points.map(([x, y]) => /** @type {Point} */ ([y, x]));
    const { points, span } = fit(
      isNarrow && !family ? turned : drawing.points,
      frame,
      names.some(({ length }) => length > 2) && !family ? 90 : MARGIN,
    );
    const gaps = points.flatMap((a, v) => points.slice(0, v).map((b) => distance(a, b)));
    const nearest = gaps.reduce((least, gap) => Math.min(least, gap), Infinity);
    const radius = Math.min(Math.max((family && !drawing.bend ? 0.36 : 0.28) * nearest, 8), 21);

    const named = !family && names.length <= MAX_NAMED;
    const scale = radius / BODY;
    this.#vertices = names.map((name, vertex) => {
      const value = svg("text", { class: "value" });
      const short = name.length > 16 ? `${name.slice(0, 15)}…` : name;
      const taken = edges.flatMap(([a, b]) =>
        a !== b && (a === vertex || b === vertex)
          ? [bearing(points[vertex], points[a + b - vertex])]
          : [],
      );
      this.#loops[vertex] = freest(taken);
      if (edges.some(([a, b]) => a === vertex && b === vertex)) taken.push(this.#loops[vertex]);
      const [x, y] = onCircle(freest(taken), BODY + 11 / scale);
      const anchor = name.length < 3 || Math.abs(x) < 1 ? "middle" : x > 0 ? "start" : "end";
      const place = { x, y, "data-anchor": anchor };
      const label = svg("text", { class: "name", "font-size": 13 / scale, ...place }, short);
      const parts = [
        svg("circle", { class: "halo", r: BODY + 5 }),
        svg("circle", { class: "body", r: BODY }),
      ];
      const identity = { id: `${this.game}-${vertex}`, role: "option" };
      const node = svg("g", identity, svg("title", {}, name), ...parts, value, named ? label : "");
      return { node, value };
    });
    this.#bows = fan(edges);
    this.root.style.setProperty("--width", edges.length > 6 * names.length ? "0.7" : "1.6");
    set(this.root, { viewBox: `0 0 ${span[0]} ${span[1]}` }).replaceChildren(
      ...this.#layers.map(({ node }) => node),
      ...this.#vertices.map(({ node }) => node),
    );
    this.stage.jump({ points, radius, bend: drawing.bend });
  }

  /**
   * @param {Position} position
   * @param {Marks} marks
   */
  show(position, { played, values, selected }) {
    const moved = position !== this.#position;
    this.#position = position;
    this.#vertices.forEach(({ node, value }, vertex) => {
      const [turn, worth] = [played.indexOf(vertex), values.get(vertex)];
      const told = {
        legal: position.legal.includes(vertex),
        wins: worth?.wins,
        gone: position.gone.includes(vertex),
        token: position.token === vertex,
      };
      const player = { first: turn % 2 === 0, second: turn % 2 === 1 };
      const shown = {
        vertex: true,
        piece: true,
        ...told,
        ...player,
        selected: vertex === selected,
      };
      const label = [position.names[vertex], classes(told), worth?.label]
        .filter(Boolean)
        .join(", ");
      set(node, { class: classes(shown), "aria-label": label });
      value.textContent = worth?.label ?? (turn >= 0 ? String(turn + 1) : "");
    });
    set(this.root, { "aria-activedescendant": selected < 0 ? "" : `${this.game}-${selected}` });
    if (moved) this.#draw();
  }

  #draw() {
    if (!this.#position) return;
    const { edges, directed, token, legal } = this.#position;
    const spent = new Set(this.#position.spent);
    /** @type {(from: number, to: number) => boolean} */
    const leads = (from, to) => from === token && legal.includes(to);
    for (const { kind, lines, heads } of this.#layers) {
      const curves = edges.flatMap((edge, index) => {
        const isOpen = leads(edge[0], edge[1]) || (!directed && leads(edge[1], edge[0]));
        const its = spent.has(index) ? "gone" : isOpen ? "open" : "live";
        return its === kind ? [this.#curve(edge, this.#bows[index])] : [];
      });
      set(lines, { d: curves.map(({ line }) => line).join("") });
      set(heads, { d: directed ? curves.map(({ head }) => head).join("") : "" });
    }
    const { points, radius } = this.stage.layout;
    this.#vertices.forEach(({ node }, vertex) => {
      set(node, { transform: `translate(${points[vertex]}) scale(${radius / BODY})` });
    });
  }

  /**
   * An edge, and the arrowhead at its end.
   * @param {Edge} edge
   * @param {number} bow
   */
  #curve([a, b], bow) {
    const { points, radius } = this.stage.layout;
    const end = points[b];
    const size = (3.6 + bow) * radius;
    const controls =
      a === b
        ? [-0.1, 0.1].map((turn) => onCircle(this.#loops[a] + turn, size, end))
        : [this.stage.control(Math.min(a, b), Math.max(a, b), 1.7 * bow * radius)];
    const back = bearing(end, controls[controls.length - 1]);
    const tip = onCircle(back, radius + 1, end);
    const barbs = [-0.06, 0.06].map((turn) => onCircle(back + turn, 4 + 0.42 * radius, tip));
    const stop = this.#position?.directed ? onCircle(back, 4, tip) : end;
    return {
      line: `M${points[a]}${a === b ? "C" : "Q"}${controls.join(" ")} ${stop}`,
      head: `M${tip}L${barbs.join("L")}z`,
    };
  }
}

/**
 * In turns, clockwise from the top.
 * @param {Point} from
 * @param {Point} to
 */
function bearing(from, to) {
  return Math.atan2(to[0] - from[0], from[1] - to[1]) / (2 * Math.PI);
}

/**
 * Of eight bearings, the one furthest from those taken. Below and above are preferred.
 * @param {number[]} taken
 */
function freest(taken) {
  const choices = [4, 0, 3, 5, 1, 7, 2, 6].map((eighths) => eighths / 8);
  const room = choices.map((choice) =>
    Math.min(0.16, ...taken.map((turns) => Math.abs(((turns - choice + 2.5) % 1) - 0.5))),
  );
  return choices[room.indexOf(Math.max(...room))];
}

/**
 * Scales a drawing into a frame.
 * @param {Point[]} points
 * @param {Point} frame
 * @param {number} side The margin to left and right, where names may need room.
 * @returns {{points: Point[], span: Point}}
 */
function fit(points, [width, height], side) {
  const { left, top, width: across, height: down } = boundsOf(points);
  const scale = Math.min((width - 2 * side) / across, (height - 2 * MARGIN) / down, 250);
  // A narrow screen has no room to waste above and below a flat drawing.
  const tall = height > width ? Math.max(down * scale + 2 * MARGIN, 200) : height;
  const [dx, dy] = [(width - across * scale) / 2, (tall - down * scale) / 2];
  return {
    points: points.map(([x, y]) => [dx + (x - left) * scale, dy + (y - top) * scale]),
    span: [width, tall],
  };
}

/**
 * Spreads the edges between two vertices to both sides, and nests loops.
 * @param {Edge[]} edges
 */
function fan(edges) {
  /** @type {Map<string, number[]>} */
  const bundles = new Map();
  edges.forEach(([a, b], index) => {
    const pair = `${Math.min(a, b)} ${Math.max(a, b)}`;
    bundles.set(pair, [...(bundles.get(pair) ?? []), index]);
  });
  const bows = edges.map(() => 0);
  for (const bundle of bundles.values()) {
    const [a, b] = edges[bundle[0]];
    bundle.forEach(
      (index, rank) => (bows[index] = a === b ? rank : rank - (bundle.length - 1) / 2),
    );
  }
  return bows;
}
