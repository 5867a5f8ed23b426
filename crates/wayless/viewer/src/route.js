// The tool that finds a route, runs it, and puts obstacles in its way.

/** @import { Layers } from "#layers" */
/** @import { Player } from "#player" */
/** @import { Stage } from "#stage" */
/** @import { End, Obstacle, Point } from "#types" */
import { find, heading, legend, table } from "#dom";
import { boxes, marks, unpack } from "#sketch";
import { Latest, ask, isLive } from "#source";
import { distance } from "#vector";

const PINK = [255, 61, 127];
const CRATE = [236, 172, 92];
const WHITE = [232, 237, 244];

export class Route {
  #stage;
  #layers;
  #player;
  #latest = new Latest();
  /** @type {(End | null)[]} */
  #ends = [null, null];
  /** @type {Obstacle[]} */
  #obstacles = [];
  /** @type {string[]} */
  #names = [];
  #lists = [find("from", HTMLSelectElement), find("to", HTMLSelectElement)];
  #drop = find("drop");

  /**
   * @param {Stage} stage
   * @param {Layers} layers
   * @param {Player} player
   */
  constructor(stage, layers, player) {
    this.#stage = stage;
    this.#layers = layers;
    this.#player = player;
    this.#lists.forEach((list, index) => {
      list.onchange = () => {
        this.#ends[index] = JSON.parse(list.value);
        return this.#update();
      };
    });
    this.#drop.onclick = () => (this.#drop.ariaPressed = String(this.#drop.ariaPressed !== "true"));
    find("clear").onclick = () => this.#obstruct([]);
    find("obstacles").hidden = !isLive;
    if (!isLive) find("route-hint").textContent = "Click a start and a goal. This file has the routes between the rings.";
  }

  async open() {
    const { places, stops } = this.#stage.level;
    // A new build may have other places, so a place is found again by its name.
    const names = places.map(({ name }) => name);
    const again = (/** @type {number} */ old) => (names.includes(this.#names[old]) ? names.indexOf(this.#names[old]) : null);
    this.#ends = this.#ends.map((end) => (typeof end === "number" ? again(end) : end));
    this.#names = names;
    this.#stage.show("stops", stops && marks(stops.map((stop) => this.#position(stop)), "ring", WHITE));
    await this.#update();
  }

  close() {
    this.#latest.cancel();
    ["route", "stops"].forEach((name) => this.#stage.show(name, null));
    this.#player.play([]);
  }

  /** @type {(spot: number[], event: MouseEvent) => Promise<void>} */
  async click(spot, event) {
    const [floor, place] = [this.#stage.floorAt(spot), this.#stage.placeAt(spot)];
    if (isLive && (event.shiftKey || this.#drop.ariaPressed === "true")) {
      const size = Number(find("size", HTMLSelectElement).value) * this.#stage.level.hull.height;
      if (floor) await this.#obstruct([...this.#obstacles, { at: floor, size }]);
      return;
    }
    const clicked = place >= 0 ? place : floor;
    if (clicked === null) return;
    const [[from, to], end] = [this.#ends, this.#nearestStop(clicked)];
    this.#ends = from !== null && to === null ? [from, end] : [end, null];
    await this.#update();
  }

  /** @param {Obstacle[]} obstacles */
  async #obstruct(obstacles) {
    this.#obstacles = obstacles;
    this.#drop.ariaPressed = "false";
    find("clear", HTMLButtonElement).disabled = !obstacles.length;
    const crates = obstacles.map(({ at, size }) => ({ at, radius: size / 2, height: size, colour: CRATE }));
    this.#stage.show("obstacles", boxes(crates));
    await Promise.all([this.#update(), this.#layers.obstruct(obstacles)]);
  }

  async #update() {
    const [from, to] = this.#ends;
    this.#lists.forEach((list, index) => this.#fill(list, this.#ends[index]));
    if (from === null || to === null) {
      this.#latest.cancel();
      return this.#showEnds();
    }
    const answer = ask("route", { from, to, obstacles: this.#obstacles });
    const route = await this.#latest.of(answer).catch((error) => {
      // The last route is not the one that the lists now name.
      this.#showEnds();
      throw error;
    });
    if (!route) return;
    this.#stage.show("route", unpack(route.sketch));
    this.#player.play(route.run ? [route.run] : []);
    find("route").replaceChildren(...heading(route.title, route.about), legend(route.sketch.legend), table(route.legs));
  }

  /** Those that are chosen, with no route. */
  #showEnds() {
    const chosen = this.#ends.filter((end) => end !== null).map((end) => this.#position(end));
    this.#stage.show("route", marks(chosen, "ring", PINK));
    this.#player.play([]);
    find("route").replaceChildren();
  }

  /** @type {(list: HTMLSelectElement, chosen: End | null) => void} */
  #fill(list, chosen) {
    const { places, stops } = this.#stage.level;
    const ends = new Set([null, ...(stops ?? places.keys()), chosen].map((end) => JSON.stringify(end)));
    const name = (/** @type {End | null} */ end) =>
      end === null ? "—" : typeof end === "number" ? places[end].name : this.#stage.spell(end);
    list.replaceChildren(...[...ends].map((end) => new Option(name(JSON.parse(end)), end)));
    list.value = JSON.stringify(chosen);
  }

  /** @param {End} end */
  #nearestStop(end) {
    const gap = (/** @type {End} */ stop) => distance(this.#position(stop), this.#position(end));
    return this.#stage.level.stops?.toSorted((a, b) => gap(a) - gap(b))[0] ?? end;
  }

  /** @type {(end: End) => Point} */
  #position(end) {
    return typeof end === "number" ? this.#stage.level.places[end].at : end;
  }
}
