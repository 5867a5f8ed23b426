// The tool that shows a volume's bounds and neighbours.

/** @import { Stage } from "#stage" */
/** @import { Outline } from "#types" */
import { find, heading, legend, make, table } from "#dom";
import { holds } from "#picking";
import { unpack } from "#sketch";
import { Latest, ask } from "#source";
import { add } from "#vector";

export class Inspect {
  #stage;
  #latest = new Latest();
  /** @type {Promise<Outline[]> | null} */
  #outlines = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  async open() {}

  /** The ids of one build mean nothing in the next. */
  close() {
    this.#latest.cancel();
    this.#outlines = null;
    this.#stage.show("volume", null);
    find("here").replaceChildren();
    find("volume").replaceChildren();
  }

  /** @param {number[]} spot */
  async click(spot) {
    const floor = this.#stage.floorAt(spot);
    if (!floor) return this.close();
    if (!this.#stage.level.volumes) {
      return find("volume").replaceChildren(...heading("No volumes", "Build the map with --volumes to see them."));
    }
    const outlines = await this.#latest.of((this.#outlines ??= ask("volumes")));
    if (!outlines) return;
    // A volume's floor may lie a little over the sector's, or it may have little headroom.
    const points = [0.002, 0.1, 0.35].map((share) => add(floor, [0, 0, this.#stage.level.hull.height], share));
    const here = outlines.filter((volume) => points.some((point) => holds(volume, point)));
    find("here").replaceChildren(...here.map((volume) => this.#chip(volume)));
    if (here.length) return this.#select(here[0].id);
    this.#stage.show("volume", null);
    find("volume").replaceChildren(...heading("No volume", "This hull does not fit here."));
  }

  /** @param {number} id */
  async #select(id) {
    const volume = await this.#latest.of(ask("volume", { id }));
    if (!volume) return;
    for (const chip of find("here").querySelectorAll("button")) chip.ariaPressed = String(chip.value === String(id));
    this.#stage.show("volume", unpack(volume.sketch));
    const neighbours = (/** @type {string} */ title, /** @type {boolean} */ walk) => {
      const chips = volume.neighbours.filter((other) => other.walk === walk).map((other) => this.#chip(other));
      return chips.length ? [make("h2", {}, `${title} (${chips.length})`), make("div", { className: "chips" }, ...chips)] : [];
    };
    find("volume").replaceChildren(
      ...heading(volume.title, volume.about),
      legend(volume.sketch.legend),
      make("h2", {}, `Bounds (${volume.bounds.length})`),
      table(["Kind", "Normal", "Distance"], volume.bounds.map((it) => [it.kind, it.normal, this.#stage.spellLength(it.distance)])),
      ...neighbours("Neighbours on foot", true),
      ...neighbours("Other neighbours", false),
    );
  }

  /** @param {{ id: number, kind: string }} volume */
  #chip({ id, kind }) {
    return make("button", { value: String(id), onclick: () => this.#select(id) }, `${kind} ${id}`);
  }
}
