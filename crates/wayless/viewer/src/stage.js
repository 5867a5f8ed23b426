// The 3D view: what is in it, and when it is drawn again.

/** @import { Sketch } from "#sketch" */
/** @import { Level, Point } from "#types" */
import { Camera } from "#camera";
import { find } from "#dom";
import { firstHit } from "#picking";
import { Renderer } from "#renderer";
import { triangles } from "#sketch";
import { add, cornersOf, distance } from "#vector";

/** A place this near the pointer is what is clicked, in pixels. */
const GRIP = 9;
/** So many corners of the floor are enough to frame it. */
const SAMPLES = 5000;
/** A moving picture whose frames take longer is drawn coarser, in seconds. */
const SLOW = 0.045;
const COARSEST = 0.35;
/** How long the picture counts as moving after the pointer has moved it, in milliseconds. */
const LINGER = 120;
/** A sector shows through solids that are this little over it, in hull heights. */
const BUMPS = 0.36;

export class Stage {
  canvas = find("canvas", HTMLCanvasElement);
  camera = new Camera();
  /** All that is higher is hidden. */
  cut = Infinity;
  /** @type {Sketch | null} The sectors, which can be clicked even when they are not shown. */
  floor = null;
  /** @type {Sketch | null} While they are shown. */
  solids = null;
  showsPlaces = true;
  /** @type {((seconds: number) => boolean)[]} Run before each frame. Each says if it wants another. */
  animations = [];
  #renderer = new Renderer(this.canvas);
  #isDue = false;
  /** @type {number | null} */
  #lastFrame = null;
  #movesUntil = 0;
  /** The share of the screen's pixels, along each side, that a moving picture gets. */
  #fineness = 1;

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.adopt(level);
    this.fit();
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  /** The eye stays where it is. @param {Level} level */
  adopt(level) {
    this.level = level;
    Object.assign(this.camera, { bounds: level.bounds, stature: level.hull.height });
  }

  /** @type {(name: string, sketch: Sketch | null) => void} */
  show(name, sketch) {
    this.#renderer.put(name, sketch, name === "level");
    this.redraw();
  }

  /** A still picture costs nothing: frames are drawn only when asked for. */
  redraw() {
    if (!this.#isDue) requestAnimationFrame((now) => this.#frame(now));
    this.#isDue = true;
  }

  /** Like `redraw`, for one step of a drag. */
  stir() {
    this.#movesUntil = performance.now() + LINGER;
    this.redraw();
  }

  /** @param {MouseEvent} event */
  spotOf({ offsetX, offsetY }) {
    return [(2 * offsetX) / this.canvas.clientWidth - 1, 1 - (2 * offsetY) / this.canvas.clientHeight];
  }

  /** What is seen at `spot`: the floor, or a solid that hides it. @param {number[]} spot */
  floorAt(spot) {
    const ray = this.camera.ray(spot);
    const [floor, solid] = [this.floor, this.solids].map((sketch) => sketch && firstHit(sketch, ray, this.cut));
    if (!floor || !solid) return floor ?? solid;
    const steepness = Math.max(Math.abs(ray.way[2]) / Math.hypot(...ray.way), 0.3);
    const lead = distance(ray.from, floor) - distance(ray.from, solid);
    return lead > (BUMPS * this.level.hull.height) / steepness ? solid : floor;
  }

  /** The index of the place whose mark is at `spot`, or -1. @param {number[]} spot */
  placeAt([x, y]) {
    return this.level.places.findIndex(({ at }) => {
      const seen = this.showsPlaces && at[2] <= this.cut && this.camera.project(at);
      const { clientWidth, clientHeight } = this.canvas;
      return seen && Math.hypot((seen[0] - x) * clientWidth, (seen[1] - y) * clientHeight) < 2 * GRIP;
    });
  }

  /** Takes in the whole floor. */
  fit() {
    const { floor } = this;
    const corners = floor ? [...triangles(floor)].flat().map((corner) => add(corner, floor.origin)) : [];
    const stride = Math.ceil(corners.length / SAMPLES);
    this.#measure();
    this.camera.fit(floor ? corners.filter((_, index) => index % stride === 0) : cornersOf(this.level.bounds));
    this.redraw();
  }

  /** Looks at a point from close by. @param {Point} point */
  visit(point) {
    this.camera.visit(point);
    this.redraw();
  }

  /** Sets the view and the cut so that these points, and above all the first, can be seen. @param {Point[]} points */
  reveal(points) {
    document.querySelector("[data-view=orbit]")?.dispatchEvent(new MouseEvent("click"));
    this.camera.overlook(points);
    const [heights, { height }] = [points.map((point) => point[2]), this.level.hull];
    // The top of a tall door may go, with the storey that it reaches into.
    this.cutAt(Math.min(Math.max(...heights), heights[0] + height) + height / 2);
  }

  /** The heights at the ends of the cut's slider. */
  get cuts() {
    const { bounds, hull } = this.level;
    return [bounds[0][2], bounds[1][2] + 2 * hull.height];
  }

  /** @param {number} height */
  cutAt(height) {
    const [slider, [low, high]] = [find("cut", HTMLInputElement), this.cuts];
    this.cut = height < high ? height : Infinity;
    slider.valueAsNumber = Number(slider.max) * Math.min((height - low) / (high - low), 1);
    find("cut-height").textContent = height < high ? this.spellLength(height) : "off";
    this.stir();
  }

  /** A position in the map's own axes. @param {Point} point */
  spell([x, y, z]) {
    const point = this.level.up === "y" ? [x, z, -y] : [x, y, z];
    return point.map((length) => this.spellLength(length)).join(", ");
  }

  /** @param {number} length */
  spellLength(length) {
    const text = length.toFixed(Math.max(0, Math.ceil(1.5 - Math.log10(this.level.hull.height))));
    return Number(text) ? text : text.replace("-", "");
  }

  #measure(fineness = 1) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio * fineness)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.camera.aspect = width / height;
  }

  /** @param {number} now */
  #frame(now) {
    // A tab that was hidden must not leap ahead.
    const seconds = Math.min((now - (this.#lastFrame ?? now)) / 1000, 0.25);
    const goesOn = this.animations.filter((animate) => animate(seconds)).length > 0 || now < this.#movesUntil;
    if (!goesOn) this.#fineness = Math.min(1.15 * this.#fineness, 1);
    else if (seconds > SLOW) this.#fineness = Math.max(0.8 * this.#fineness, COARSEST);
    this.#measure(goesOn ? this.#fineness : 1);
    this.#renderer.draw(this.camera, this.cut);
    [this.#isDue, this.#lastFrame] = [false, goesOn ? now : null];
    if (goesOn) this.redraw();
  }
}
