// What every drawing of a graph shares: vertices that can be picked, dragged and moved together.

import { distance } from "./layouts.js";

/** @import { Layout, Point } from "./layouts.js" */

const GLIDE_MS = 650;
/** A pointer that moves fewer pixels than this is clicking. */
const SLACK = 6;

export class Stage {
  /** @type {Layout} */
  layout = { points: [], radius: 1, bend: 0 };
  #frame = 0;

  /**
   * @param {SVGSVGElement} root
   * @param {() => void} draw Called whenever a vertex has moved.
   * @param {(vertex: number) => void} onPick
   */
  constructor(root, draw, onPick) {
    this.root = root;
    this.draw = draw;
    /** @type {{vertex: number, from: Point, moved: boolean} | undefined} */
    let held;
    root.addEventListener("pointerdown", (event) => {
      const vertex = event.button === 0 ? this.vertexAt(event) : -1;
      if (vertex < 0) return;
      held = { vertex, from: [event.clientX, event.clientY], moved: false };
      root.setPointerCapture(event.pointerId);
    });
    root.addEventListener("pointermove", (event) => {
      if (!held) return;
      held.moved ||= distance(held.from, [event.clientX, event.clientY]) > SLACK;
      if (held.moved && (event.pointerType !== "touch" || grabbed)) this.#drag(held.vertex, event);
    });
    root.addEventListener("pointerup", () => {
      if (held && !held.moved) onPick(held.vertex);
      held = undefined;
    });
    root.addEventListener("pointercancel", () => (held = undefined));
    // A finger on a vertex drags it; one between vertices scrolls the page.
    let grabbed = false;
    /** @param {TouchEvent} event */
    const grab = (event) => {
      grabbed = event.target instanceof Element && event.target.closest(".vertex") !== null;
      if (grabbed && event.touches.length === 1) event.preventDefault();
    };
    root.addEventListener("touchstart", grab, { passive: false });
  }

  /**
   * The nearest vertex, if it is near enough; else -1.
   * @param {MouseEvent} event
   */
  vertexAt(event) {
    const place = this.#placeOf(event);
    const distances = this.layout.points.map((point) => distance(point, place));
    const least = Math.min(...distances);
    return least <= Math.max(1.5 * this.layout.radius, 24) ? distances.indexOf(least) : -1;
  }

  /** @param {Layout} layout */
  jump(layout) {
    cancelAnimationFrame(this.#frame);
    this.layout = layout;
    this.draw();
  }

  /** @param {Layout} to */
  glide(to) {
    if (matchMedia("(prefers-reduced-motion)").matches) return this.jump(to);
    const [from, start] = [this.layout, performance.now()];
    const advance = () => {
      const time = Math.min((performance.now() - start) / GLIDE_MS, 1);
      const share = time * time * (3 - 2 * time);
      /** @type {(a: number, b: number) => number} */
      const mix = (a, b) => a + (b - a) * share;
      this.jump({
        points: from.points.map(([x, y], v) => [mix(x, to.points[v][0]), mix(y, to.points[v][1])]),
        radius: mix(from.radius, to.radius),
        bend: mix(from.bend, to.bend),
        sag: mix(from.sag ?? 0, to.sag ?? 0),
      });
      if (time < 1) this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /**
   * The control point of an edge's curve. An edge too short to pass a vertex stays straight.
   * @param {number} a
   * @param {number} b
   * @returns {Point}
   */
  control(a, b, extraBow = 0) {
    const { points, radius, bend, sag = 0 } = this.layout;
    const [[ax, ay], [bx, by]] = [points[a], points[b]];
    const length = distance(points[a], points[b]) || 1;
    const bow = extraBow + (length > 5 * radius ? bend * (1.7 * radius + 0.07 * length) : 0);
    const [nx, ny] = [(by - ay) / length, (ax - bx) / length];
    const [x, y] = [(ax + bx) / 2 + bow * nx, (ay + by) / 2 + bow * ny];
    if (!sag) return [x, y];
    const { width, height } = this.root.viewBox.baseVal;
    const share = sag * Math.min(0.06 + length / width, 0.3);
    return [x + share * (width / 2 - x), y + share * (height / 2 - y)];
  }

  /**
   * Path data for some edges.
   * @param {Iterable<number[]>} edges
   */
  path(edges) {
    /** @param {Point} point */
    const at = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
    const { points } = this.layout;
    const curves = Array.from(edges, ([a, b]) => {
      const control = this.control(Math.min(a, b), Math.max(a, b));
      return `M${at(points[a])}Q${at(control)} ${at(points[b])}`;
    });
    return curves.join("");
  }

  /**
   * @param {number} vertex
   * @param {PointerEvent} event
   */
  #drag(vertex, event) {
    const { x, y, width, height } = this.root.viewBox.baseVal;
    const { points, radius } = this.layout;
    /** @type {(value: number, from: number, span: number) => number} */
    const within = (value, from, span) =>
      Math.min(Math.max(value, from + radius), from + span - radius);
    const [px, py] = this.#placeOf(event);
    points[vertex] = [within(px, x, width), within(py, y, height)];
    this.draw();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #placeOf({ clientX, clientY }) {
    const toDrawing = this.root.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
    return [x, y];
  }
}
