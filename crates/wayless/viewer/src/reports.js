// The tools that show what `check` finds and what `simulate` does.

/** @import { Player } from "#player" */
/** @import { Stage } from "#stage" */
/** @import { Findings } from "#types" */
import { find, heading, legend, make, notes } from "#dom";
import { unpack } from "#sketch";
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
    find(this.#name).replaceChildren(make("p", { className: "faint" }, "Working…"));
    const report = await this.#latest.of(answer);
    if (!report) return null;
    this.#stage.show(this.#name, unpack(report.sketch));
    find(this.#name).replaceChildren(
      ...heading(report.title, report.about),
      legend(report.sketch.legend),
      ...notes(report.sections, (at) => this.#stage.visit(at)),
    );
    return report;
  }

  close() {
    this.#latest.cancel();
    this.#stage.show(this.#name, null);
  }
}

export class Check extends Report {
  /** @param {Stage} stage */
  constructor(stage) {
    super(stage, "findings");
  }

  async open() {
    await this.show(ask("findings"));
  }
}

export class Simulate extends Report {
  #player;
  #seed = 0;

  /**
   * @param {Stage} stage
   * @param {Player} player
   */
  constructor(stage, player) {
    super(stage, "trips");
    this.#player = player;
    find("again").hidden = !isLive || stage.level.recorded;
    find("again").onclick = () => {
      this.#seed++;
      return this.open();
    };
  }

  async open() {
    const trips = await this.show(ask("trips", { seed: this.#seed }));
    if (trips) this.#player.play(trips.runs);
  }

  close() {
    super.close();
    this.#player.play([]);
  }
}
