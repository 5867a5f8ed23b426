// The list of layers, with their legends.

/** @import { Stage } from "#stage" */
/** @import { Layer, Obstacle } from "#types" */
import { find, legend, make } from "#dom";
import { unpack } from "#sketch";
import { Latest, ask } from "#source";

/** @typedef {{ layer: Layer, box: HTMLInputElement, row: HTMLElement, latest: Latest }} Entry */

export class Layers {
  #stage;
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Obstacle[]} */
  #obstacles = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    for (const layer of stage.level.layers) {
      if (layer.group !== this.#entries.at(-1)?.layer.group) find("layers").append(make("h2", {}, layer.group));
      const box = make("input", { type: "checkbox", checked: layer.shown, disabled: !layer.available });
      const row = make("div", {}, make("label", {}, box, layer.title), make("p", { className: "about" }, layer.about), legend([]));
      const entry = { layer, box, row, latest: new Latest() };
      box.onchange = () => this.#update(entry);
      find("layers").append(row);
      this.#entries.push(entry);
    }
  }

  /** Fetches all that is shown. */
  async load() {
    await Promise.all(this.#entries.map((entry) => this.#update(entry)));
  }

  /** @param {Obstacle[]} obstacles */
  async obstruct(obstacles) {
    this.#obstacles = obstacles;
    await Promise.all(this.#entries.filter(({ layer }) => layer.changes).map((entry) => this.#update(entry)));
  }

  /** @param {Entry} entry */
  async #update({ layer: { name, changes }, box, row, latest }) {
    const isFloor = name === "sectors";
    const isNeeded = box.checked || isFloor;
    const answer = isNeeded ? ask("layer", { name, obstacles: changes ? this.#obstacles : [] }) : Promise.resolve(null);
    row.ariaBusy = "true";
    const outcome = await latest.of(Promise.allSettled([answer]));
    if (!outcome) return;
    row.ariaBusy = "false";
    const packed = await answer;
    const sketch = packed && unpack(packed);
    if (isFloor) this.#stage.floor = sketch;
    if (name === "level") this.#stage.solids = sketch;
    if (name === "places") this.#stage.showsPlaces = box.checked;
    this.#stage.show(name, box.checked ? sketch : null);
    const keys = legend(box.checked && packed ? packed.legend : []);
    if (box.disabled) keys.append(make("li", {}, "needs a build with --volumes"));
    if (box.checked && !keys.children.length) keys.append(make("li", {}, "none in this level"));
    row.lastChild?.replaceWith(keys);
  }
}
