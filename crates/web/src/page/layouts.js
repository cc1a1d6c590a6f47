// Where vertices are drawn.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[from: number, to: number]} Edge */

/**
 * @typedef {object} Layout
 * @property {Point[]} points
 * @property {number} radius Of a vertex.
 * @property {number} bend How far long edges bow, so that those along a line can be told apart.
 * @property {number} [sag] How far short edges sag towards the middle, clear of a rim of vertices.
 */

/**
 * @param {number} count
 * @returns {number[]}
 */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * Clockwise from the top.
 * @param {number} turns
 * @param {number} radius
 * @param {Point} centre
 * @returns {Point}
 */
export function onCircle(turns, radius, [x, y] = [0, 0]) {
  const angle = 2 * Math.PI * turns;
  return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * The vertex to which an arrow key leads, if any: near, and not far off the arrow's line.
 * @param {Point[]} points
 * @param {number} from
 * @param {string} key
 */
export function toward(points, from, key) {
  /** @type {Record<string, Point | undefined>} */
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const arrow = arrows[key];
  if (!arrow) return undefined;
  if (from < 0) return 0;
  const costs = points.map(([x, y]) => {
    const [dx, dy] = [x - points[from][0], y - points[from][1]];
    const along = dx * arrow[0] + dy * arrow[1];
    return along > 0.01 ? along + 1.5 * Math.abs(dx * arrow[1] - dy * arrow[0]) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}

/**
 * A drawing of a graph, in any units: the usual one for a family, else by distances.
 * @param {string | null} family Such as `queen:8` or `grid:3x5`.
 * @param {number} count
 * @param {Edge[]} edges
 * @returns {{points: Point[], bend: number}}
 */
export function arrange(family, count, edges) {
  const [name, ...sizes] = (family ?? "").split(/:|(?<=\d)x/);
  /** @param {(vertex: number) => Point} place */
  const by = (place, bend = 0) => ({ points: range(count).map(place), bend });
  /** @param {number} columns */
  const board = (columns, bend = 0) => by((v) => [v % columns, Math.floor(v / columns)], bend);
  switch (name) {
    case "path": {
      const columns = Math.max(10, Math.ceil(Math.sqrt(1.5 * count)));
      const { points } = board(columns);
      return by((v) => [
        points[v][1] % 2 ? columns - 1 - points[v][0] : points[v][0],
        points[v][1],
      ]);
    }
    case "cycle":
    case "complete":
      return by((v) => onCircle(v / count, 1));
    case "petersen":
      return by((v) => onCircle((2 * v) / count, 2 * v < count ? 1 : count > 16 ? 0.68 : 0.52));
    case "grid":
    case "king":
    case "knight":
      return board(Number(sizes.at(-1)));
    case "bishop":
    case "rook":
    case "queen":
      return board(Number(sizes.at(-1)), 1);
    case "sudoku":
      return board(Math.sqrt(count), 1);
    case "hypercube":
      return by((v) => {
        const bits = Math.log2(count);
        const steps = range(bits).map((bit) => onCircle(bit / bits / 2, (v >> bit) & 1));
        return steps.reduce(([x, y], [dx, dy]) => [x + dx, y + dy], [0, 0]);
      });
    default:
      return { points: byComponents(count, edges), bend: 0 };
  }
}

/**
 * Draws each component by itself, and sets them side by side in rows, the largest first.
 * @param {number} count
 * @param {Edge[]} edges
 */
function byComponents(count, edges) {
  const hops = allHops(count, edges);
  const firsts = range(count).filter((v) => Math.min(...hops[v].keys()) === v);
  const parts = firsts.map((first) => {
    const vertices = [...hops[first].keys()].sort((a, b) => a - b);
    const points = byDistances(vertices.map((a) => vertices.map((b) => hops[a].get(b) ?? 0)));
    const { left, top, width, height } = boundsOf(points);
    // An edge is about 1 long, and so is the gap between two components.
    return { vertices, points, left, top, width: width + 1, height: height + 1 };
  });
  parts.sort((a, b) => b.height - a.height || b.width - a.width);
  const area = parts.reduce((sum, { width, height }) => sum + width * height, 0);
  const rowWidth = Math.max(1.5 * Math.sqrt(area), ...parts.map(({ width }) => width));
  /** @type {Point[]} */
  const placed = [];
  let [x, y, rowHeight] = [0, 0, 0];
  for (const { vertices, points, left, top, width, height } of parts) {
    if (x + width > rowWidth) [x, y, rowHeight] = [0, y + rowHeight, 0];
    rowHeight ||= height;
    const [dx, dy] = [x - left, y - top + (rowHeight - height) / 2];
    vertices.forEach((v, index) => (placed[v] = [points[index][0] + dx, points[index][1] + dy]));
    x += width;
  }
  return placed;
}

/** @param {Point[]} points */
export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * Stress majorisation: each pair of vertices is drawn about as far apart as it is in the graph.
 * @param {number[][]} hops The distances in a connected graph.
 */
function byDistances(hops) {
  const count = hops.length;
  const points = range(count).map((v) => onCircle(v * 0.382, Math.sqrt(v + 1)));
  for (let round = 0; round < 150; round++) {
    points.forEach((point, a) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach((other, b) => {
        if (a === b) return;
        const weight = hops[a][b] ** -2;
        const stretch = hops[a][b] / Math.max(distance(point, other), 1e-6);
        x += weight * (other[0] + stretch * (point[0] - other[0]));
        y += weight * (other[1] + stretch * (point[1] - other[1]));
        total += weight;
      });
      if (total > 0) points[a] = [x / total, y / total];
    });
  }
  return level(points);
}

/**
 * For each vertex, the distance to every vertex of its component.
 * @param {number} count
 * @param {Edge[]} edges
 */
function allHops(count, edges) {
  const around = range(count).map(() => /** @type {number[]} */ ([]));
  for (const [a, b] of edges) {
    around[a].push(b);
    around[b].push(a);
  }
  return range(count).map((start) => {
    const reached = new Map([[start, 0]]);
    for (const [vertex, length] of reached) {
      for (const next of around[vertex]) if (!reached.has(next)) reached.set(next, length + 1);
    }
    return reached;
  });
}

/**
 * Turns a drawing so that its long axis is level.
 * @param {Point[]} points
 * @returns {Point[]}
 */
function level(points) {
  /** @param {(point: Point) => number} of */
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [mx, my] = [mean(([x]) => x), mean(([, y]) => y)];
  const spread = mean(([x, y]) => (x - mx) ** 2 - (y - my) ** 2);
  const angle = Math.atan2(2 * mean(([x, y]) => (x - mx) * (y - my)), spread) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}
