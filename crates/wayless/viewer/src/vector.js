/** @import { Point } from "#types" */

/** @type {(a: Point, b: Point, share?: number) => Point} `a`, and so much of `b`. */
export const add = (a, b, share = 1) => [a[0] + b[0] * share, a[1] + b[1] * share, a[2] + b[2] * share];

/** @type {(a: Point, b: Point) => Point} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => add(a, subtract(b, a), share);

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Point, b: Point) => Point} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...subtract(a, b));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(box: [Point, Point]) => Point[]} Bit 0 of the index picks x, bit 1 y and bit 2 z. */
export const cornersOf = (box) =>
  Array.from({ length: 8 }, (_, bits) => [0, 1, 2].map((axis) => box[(bits >> axis) & 1][axis]));
