// Shapes as the renderer takes them, in 32-bit words about an origin.
//
// A corner is x, y, z and a colour of four bytes. A face is three corners. A line is a corner, the
// other end and a width. A mark is a corner and the index of its symbol.

/** @import { Packed, Point } from "#types" */
import { bytesOf } from "#source";
import { cornersOf, cross, subtract } from "#vector";

/**
 * @typedef {object} Sketch
 * @property {Point} origin
 * @property {Uint32Array} [solid] Faces that hide what is behind them, seen from the front alone.
 * @property {Uint32Array} [glass]
 * @property {Uint32Array} [lines]
 * @property {Uint32Array} [trails] Lines that show faintly through faces.
 * @property {Uint32Array} [marks]
 */

const SPOTLIGHT = [255, 255, 255];
const SYMBOLS = ["patch", "dash", "dot", "diamond", "triangle", "ring", "target"];

/** The corners of each side of a box, anticlockwise from outside, and how bright it is. */
const SIDES = [
  [4, 5, 7, 6, 1],
  [0, 2, 3, 1, 0.4],
  [0, 1, 5, 4, 0.8],
  [2, 6, 7, 3, 0.6],
  [0, 4, 6, 2, 0.7],
  [1, 3, 7, 5, 0.55],
];

/** @type {(packed: Packed) => Sketch} */
export function unpack(packed) {
  const parts = [packed.solid, packed.glass, packed.lines, packed.trails, packed.marks];
  const [solid, glass, lines, trails, marks] = parts.map((part) => new Uint32Array(bytesOf(part).buffer));
  return { origin: packed.origin, solid, glass, lines, trails, marks };
}

/** The corners of each solid face, about the origin. @param {Sketch} sketch */
export function* triangles({ solid = new Uint32Array() }) {
  const floats = new Float32Array(solid.buffer);
  const corner = (/** @type {number} */ at) => [floats[at], floats[at + 1], floats[at + 2]];
  for (let at = 0; at < floats.length; at += 12) yield [corner(at), corner(at + 4), corner(at + 8)];
}

/** Tells the shader which solid faces look up, by an opacity of 0. @param {Sketch} sketch */
export function markFloors(sketch) {
  const bytes = new Uint8Array(sketch.solid?.buffer ?? new ArrayBuffer(0));
  [...triangles(sketch)].forEach(([a, b, c], face) => {
    const [x, y, z] = cross(subtract(b, a), subtract(c, a));
    if (z > Math.hypot(x, y)) [15, 31, 47].forEach((byte) => (bytes[48 * face + byte] = 0));
  });
}

/** @type {(all: { at: Point, radius: number, height: number, colour: number[] }[]) => Sketch} */
export function boxes(all) {
  const origin = all[0]?.at ?? [0, 0, 0];
  const corners = all.flatMap(({ at, radius, height, colour }) => {
    const [x, y, z] = subtract(at, origin);
    const box = cornersOf([[x - radius, y - radius, z], [x + radius, y + radius, z + height]]);
    return SIDES.flatMap(([a, b, c, d, light]) => {
      const shade = colour.map((channel) => channel * light);
      return [a, b, c, a, c, d].map((index) => ({ at: box[index], colour: shade, extra: [] }));
    });
  });
  return { origin, solid: pack(corners, 4) };
}

/** @type {(points: Point[], symbol: string, colour: number[]) => Sketch} */
export function marks(points, symbol, colour) {
  const [origin, extra] = [points[0] ?? [0, 0, 0], [SYMBOLS.indexOf(symbol)]];
  return { origin, marks: pack(points.map((at) => ({ at: subtract(at, origin), colour, extra })), 5) };
}

/** A mark and some lines, which nothing hides. @type {(origin: Point, lines: Point[][]) => Sketch} */
export function spotlight(origin, lines) {
  const ends = lines.map(([from, to]) => ({ at: subtract(from, origin), colour: SPOTLIGHT, extra: [...subtract(to, origin), 3] }));
  return { ...marks([origin], "target", SPOTLIGHT), trails: pack(ends, 8) };
}

/** @type {(corners: { at: Point, colour: number[], extra: number[] }[], words: number) => Uint32Array} */
function pack(corners, words) {
  const floats = new Float32Array(corners.length * words);
  const bytes = new Uint8Array(floats.buffer);
  corners.forEach(({ at, colour, extra }, index) => {
    floats.set([...at, 0, ...extra], index * words);
    bytes.set([...colour, 255], 4 * (index * words + 3));
  });
  return new Uint32Array(floats.buffer);
}
