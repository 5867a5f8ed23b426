// The obstacles that have been dropped, which every tool allows for.

/** @import { Stage } from "#stage" */
/** @import { Obstacle } from "#types" */
import { find, make } from "#dom";
import { boxes } from "#sketch";

const WOOD = [236, 172, 92];

export class Crates {
  /** @type {Obstacle[]} */
  all = [];
  #stage;
  #changed;

  /**
   * @param {Stage} stage
   * @param {() => Promise<unknown>} changed
   */
  constructor(stage, changed) {
    this.#stage = stage;
    this.#changed = changed;
    find("clear").onclick = () => this.set([]);
  }

  /** @param {Obstacle[]} all */
  async set(all) {
    this.all = all;
    find("clear", HTMLButtonElement).disabled = !all.length;
    const chip = (/** @type {Obstacle} */ crate) => {
      const onclick = () => this.set(all.filter((other) => other !== crate));
      return make("button", { title: "Removes this obstacle", onclick }, `crate at ${this.#stage.spell(crate.at)} ✕`);
    };
    find("crates").replaceChildren(...all.map(chip));
    this.#stage.show("obstacles", boxes(all.map(({ at, size }) => ({ at, radius: size / 2, height: size, colour: WOOD }))));
    await this.#changed();
  }
}
