// The tool that finds a route, runs it, and puts obstacles in its way.

/** @import { Crates } from "#crates" */
/** @import { Player } from "#player" */
/** @import { Stage } from "#stage" */
/** @import { End, Obstacle, Point } from "#types" */
import { find, heading, legend, table } from "#dom";
import { marks, unpack } from "#sketch";
import { Latest, ask, isLive } from "#source";
import { distance } from "#vector";

const PINK = [255, 61, 127];
const WHITE = [232, 237, 244];
/** Between a click and a stop, a difference in height counts so many times. */
const CLIMB = 4;

export class Route {
  #stage;
  #crates;
  #player;
  #latest = new Latest();
  /** @type {(End | null)[]} */
  #ends = [null, null];
  /** @type {[(End | null)[], Obstacle[]]} As they were before the last click. */
  #before = [this.#ends, []];
  /** @type {string[]} */
  #names = [];
  #lists = [find("from", HTMLSelectElement), find("to", HTMLSelectElement)];
  #drop = find("drop");
  #corridor = find("corridor", HTMLInputElement);

  /**
   * @param {Stage} stage
   * @param {Crates} crates
   * @param {Player} player
   */
  constructor(stage, crates, player) {
    this.#stage = stage;
    this.#crates = crates;
    this.#player = player;
    this.#lists.forEach((list, index) => {
      list.onchange = () => {
        this.#ends[index] = JSON.parse(list.value);
        return this.#update();
      };
    });
    this.#drop.onclick = () => (this.#drop.ariaPressed = String(this.#drop.ariaPressed !== "true"));
    Object.assign(this.#corridor, { checked: stage.level.corridors, onchange: () => this.#update() });
    find("corridor-row").hidden = !isLive || !stage.level.volumes;
    find("obstacles").hidden = !isLive;
    if (!isLive) find("route-hint").textContent = "Click a start and a goal. This file has only the routes between the rings, so a click goes to the nearest.";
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
    this.#before = [this.#ends, this.#crates.all];
    if (isLive && (event.shiftKey || this.#drop.ariaPressed === "true")) {
      const size = Number(find("size", HTMLSelectElement).value) * this.#stage.level.hull.height;
      if (!floor) return;
      this.#drop.ariaPressed = "false";
      return this.#crates.set([...this.#crates.all, { at: floor, size }]);
    }
    const clicked = place >= 0 ? place : floor;
    if (clicked === null) return;
    const from = this.#ends[1] === null ? this.#ends[0] : null;
    const end = this.#nearestStop(clicked, from);
    this.#ends = from === null ? [end, null] : [from, end];
    await this.#update();
  }

  async undo() {
    const [ends, crates] = this.#before;
    this.#ends = ends;
    await (crates === this.#crates.all ? this.#update() : this.#crates.set(crates));
  }

  async #update() {
    const [from, to] = this.#ends;
    this.#lists.forEach((list, index) => this.#fill(list, this.#ends[index]));
    if (from === null || to === null) {
      this.#latest.cancel();
      return this.#showEnds();
    }
    const answer = ask("route", { from, to, obstacles: this.#crates.all, corridor: this.#corridor.checked });
    const route = await this.#latest.of(answer).catch((error) => {
      // The last route is not the one that the lists now name.
      this.#showEnds();
      throw error;
    });
    if (!route) return;
    this.#stage.show("route", unpack(route.sketch));
    this.#player.play(route.run ? [route.run] : []);
    const legs = table(["Leg", "To", "Seconds"], route.legs.map((leg) => [leg.kind, this.#stage.spell(leg.to), leg.seconds]));
    find("route").replaceChildren(...heading(route.title, route.about), legend(route.sketch.legend), legs);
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

  /** @type {(end: End, taken: End | null) => End} */
  #nearestStop(end, taken) {
    const scaled = (/** @type {End} */ it) => this.#position(it).map((length, axis) => (axis === 2 ? CLIMB : 1) * length);
    const gap = (/** @type {End} */ stop) => distance(scaled(stop), scaled(end));
    const free = this.#stage.level.stops?.filter((stop) => String(stop) !== String(taken));
    return free?.toSorted((a, b) => gap(a) - gap(b))[0] ?? end;
  }

  /** @type {(end: End) => Point} */
  #position(end) {
    return typeof end === "number" ? this.#stage.level.places[end].at : end;
  }
}
