// The tools that show what `check` finds and what `simulate` does.

/** @import { Crates } from "#crates" */
/** @import { Player } from "#player" */
/** @import { Stage } from "#stage" */
/** @import { Findings, Note } from "#types" */
import { find, heading, legend, make, notes } from "#dom";
import { spotlight, unpack } from "#sketch";
import { Latest, ask, isLive } from "#source";

class Report {
  #stage;
  #name;
  #latest = new Latest();

  /**
   * @param {Stage} stage
   * @param {string} name Of its sketch, and of its part of the panel.
   */
  constructor(stage, name) {
    this.#stage = stage;
    this.#name = name;
  }

  /**
   * @template {Findings} T
   * @param {Promise<T>} answer
   */
  async show(answer) {
    this.close();
    find(this.#name).replaceChildren(make("p", { className: "faint" }, "Working…"));
    const report = await this.#latest.of(answer).catch((error) => {
      find(this.#name).replaceChildren(make("p", { className: "warning" }, error.message));
    });
    if (!report) return null;
    this.#stage.show(this.#name, unpack(report.sketch));
    find(this.#name).replaceChildren(
      ...heading(report.title, report.about),
      legend(report.sketch.legend),
      ...notes(report.sections, (note) => this.#reveal(note)),
    );
    return report;
  }

  close() {
    this.#latest.cancel();
    [this.#name, "note"].forEach((name) => this.#stage.show(name, null));
  }

  /** @param {Note} note */
  #reveal({ at, lit }) {
    this.#stage.show("note", spotlight(at, lit));
    this.#stage.reveal([at, ...lit.flat()]);
  }
}

export class Check extends Report {
  #crates;

  /**
   * @param {Stage} stage
   * @param {Crates} crates
   */
  constructor(stage, crates) {
    super(stage, "findings");
    this.#crates = crates;
  }

  async open() {
    await this.show(ask("findings", { obstacles: this.#crates.all }));
  }
}

export class Simulate extends Report {
  #crates;
  #player;
  #seed = 0;
  #crowd = find("crowd", HTMLSelectElement);

  /**
   * @param {Stage} stage
   * @param {Crates} crates
   * @param {Player} player
   */
  constructor(stage, crates, player) {
    super(stage, "trips");
    this.#player = player;
    this.#crates = crates;
    this.#crowd.onchange = () => this.open();
    find("simulation").hidden = stage.level.recorded;
    find("again").hidden = !isLive;
    find("again").onclick = () => {
      this.#seed++;
      return this.open();
    };
  }

  async open() {
    const question = { seed: this.#seed, crowd: Number(this.#crowd.value), obstacles: this.#crates.all };
    const trips = await this.show(ask("trips", question));
    if (trips) this.#player.play(trips.runs);
  }

  close() {
    super.close();
    this.#player.play([]);
  }
}
