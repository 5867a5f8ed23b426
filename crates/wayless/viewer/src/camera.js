// The eye. Positions on the screen run from -1 to 1, with y up.

/** @import { Point } from "#types" */
import { add, between, clamp, cross, distance, dot, subtract } from "#vector";

/** The tangent of half the field of view. */
const SPREAD = Math.tan((25 * Math.PI) / 180);
const STEEPEST = Math.PI / 2;
const OVERLOOK = -1.25;
/** How much of the screen a level takes when it is fitted. */
const FILL = 0.8;

/** @type {Record<string, number[] | undefined>} The yaw and pitch of each orthographic view. */
const FLAT = { top: [Math.PI / 2, -STEEPEST], front: [Math.PI / 2, 0], side: [Math.PI, 0] };

export class Camera {
  view = "orbit";
  target = [0, 0, 0];
  distance = 1;
  aspect = 1;
  /** The agent's height, the measure of what is near. */
  stature = 1;
  /** @type {[Point, Point]} */
  bounds = [[0, 0, 0], [1, 1, 1]];
  #angles = [Math.PI / 3, -0.8];

  get isFlat() {
    return this.view in FLAT;
  }

  get axes() {
    const [yaw, pitch] = FLAT[this.view] ?? this.#angles;
    const forward = [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
    const right = [Math.sin(yaw), -Math.cos(yaw), 0];
    return { forward, right, up: cross(right, forward) };
  }

  /** Without perspective, it stands outside the level. */
  get eye() {
    return add(this.target, this.axes.forward, this.isFlat ? -this.#reach(this.target) : -this.distance);
  }

  /** Fills the screen with `points`. @param {Point[]} points */
  fit(points) {
    this.target = between(...this.bounds, 0.5);
    this.distance = this.#reach(this.target);
    // Perspective shifts the outline as the eye comes nearer.
    for (let round = 0; round < 12 && points.length; round++) {
      const spots = points.map((point) => this.project(point)).filter((spot) => spot !== null);
      const [low, high] = [Math.min, Math.max].map((pick) =>
        [0, 1].map((axis) => spots.reduce((best, spot) => pick(best, spot[axis]), spots[0]?.[axis] ?? 0)),
      );
      const size = Math.max(high[0] - low[0], high[1] - low[1]) / 2 / FILL;
      this.pan(-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2);
      this.distance = Math.max(this.distance * Math.sqrt(size), 4 * this.stature);
    }
  }

  /** @param {Point} point */
  visit(point) {
    this.target = point;
    this.distance = Math.min(this.distance, 16 * this.stature);
  }

  /** Looks steeply down on some points, so that no wall hides them. @param {Point[]} points */
  overlook(points) {
    const corners = [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))));
    this.#angles = [this.#angles[0], OVERLOOK];
    this.target = between(corners[0], corners[1], 0.5);
    this.distance = Math.max(distance(corners[0], corners[1]) / SPREAD / Math.min(this.aspect, 1) / 1.4, 12 * this.stature);
  }

  /** Round the target or, in flight, round the eye. @type {(yaw: number, pitch: number) => void} */
  turn(yaw, pitch) {
    const eye = this.eye;
    this.#angles = [this.#angles[0] + yaw, clamp(this.#angles[1] + pitch, -STEEPEST, STEEPEST)];
    if (this.view === "fly") this.target = add(eye, this.axes.forward, this.distance);
  }

  /** Drags the level across the screen. @type {(x: number, y: number) => void} */
  pan(x, y) {
    this.target = subtract(this.target, this.#across(x, y, this.distance));
  }

  /** What is under `spot` stays there. @type {(factor: number, spot: number[]) => void} */
  zoom(factor, [x, y]) {
    const next = clamp(this.distance * factor, this.stature / 2, 8 * this.#reach(this.bounds[0]));
    this.target = add(this.target, this.#across(x, y, this.distance - next));
    this.distance = next;
  }

  /** @param {number[]} lengths To the right, ahead and up. */
  move([aside, ahead, rise]) {
    const { forward, right, up } = this.axes;
    const way = this.view === "fly" ? forward : this.isFlat ? up : cross([0, 0, 1], right);
    this.target = add(add(add(this.target, right, aside), way, ahead), [0, 0, rise]);
  }

  /** @param {number[]} spot */
  ray([x, y]) {
    const { forward } = this.axes;
    return this.isFlat
      ? { from: add(this.eye, this.#across(x, y, this.distance)), way: forward }
      : { from: this.eye, way: add(forward, this.#across(x, y, 1)) };
  }

  /** Where a point is on the screen, unless it is behind the eye. @param {Point} point */
  project(point) {
    const [{ forward, right, up }, way] = [this.axes, subtract(point, this.eye)];
    const half = SPREAD * (this.isFlat ? this.distance : dot(way, forward));
    return half > 0 ? [dot(way, right) / half / this.aspect, dot(way, up) / half] : null;
  }

  /** From coordinates about `origin` to the eye's. @param {Point} origin */
  viewMatrix(origin) {
    const [{ forward, right, up }, shift] = [this.axes, subtract(origin, this.eye)];
    const column = (/** @type {Point} */ way) => [dot(way, right), dot(way, up), -dot(way, forward)];
    return [...column([1, 0, 0]), 0, ...column([0, 1, 0]), 0, ...column([0, 0, 1]), 0, ...column(shift), 1];
  }

  get near() {
    return this.stature / 8;
  }

  get projection() {
    const [near, far] = [this.near, this.#reach(this.eye)];
    const y = 1 / SPREAD / (this.isFlat ? this.distance : 1);
    const depth = this.isFlat
      ? [-2 / (far - near), 0, 0, 0, -(far + near) / (far - near), 1]
      : [-(far + near) / (far - near), -1, 0, 0, (-2 * far * near) / (far - near), 0];
    return [y / this.aspect, 0, 0, 0, 0, y, 0, 0, 0, 0, ...depth];
  }

  /** A distance from `point` within which all that is drawn lies. @param {Point} point */
  #reach(point) {
    return distance(point, between(...this.bounds, 0.5)) + 2 * distance(...this.bounds) + 16 * this.stature;
  }

  /** @type {(x: number, y: number, depth: number) => Point} */
  #across(x, y, depth) {
    const [{ right, up }, half] = [this.axes, depth * SPREAD];
    return add(add([0, 0, 0], right, x * half * this.aspect), up, y * half);
  }
}
