// Plays back agents' runs.

/** @import { Stage } from "#stage" */
/** @import { Point, Run } from "#types" */
import { find } from "#dom";
import { boxes } from "#sketch";
import { between, distance } from "#vector";

/** @type {Record<string, number[]>} */
const COLOURS = { arrived: [255, 255, 255], stuck: [255, 148, 32], died: [255, 61, 127] };
/** In hull heights a second. A stride that is quicker is a teleport. */
const FASTEST = 60;

export class Player {
  #stage;
  /** @type {Run[]} */
  #runs = [];
  #seconds = 0;
  #length = 0;
  #isPlaying = false;
  #slider = find("time", HTMLInputElement);

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    find("play").onclick = () => this.#seek(this.#seconds < this.#length ? this.#seconds : 0, !this.#isPlaying);
    this.#slider.oninput = () => this.#seek((this.#length * this.#slider.valueAsNumber) / Number(this.#slider.max), false);
    stage.animations.push((seconds) => {
      const next = this.#seconds + seconds * Number(find("speed", HTMLSelectElement).value);
      if (this.#isPlaying) this.#seek(Math.min(next, this.#length), next < this.#length);
      return this.#isPlaying;
    });
  }

  /** With no run, it goes away. @param {Run[]} runs */
  play(runs) {
    this.#runs = runs.filter((run) => run.path.length);
    this.#length = Math.max(0, ...runs.map((run) => run.seconds));
    find("player").hidden = !runs.length;
    this.#seek(0, runs.length > 0);
  }

  /** @type {(seconds: number, isPlaying: boolean) => void} */
  #seek(seconds, isPlaying) {
    [this.#seconds, this.#isPlaying] = [seconds, isPlaying];
    find("play").textContent = isPlaying ? "Pause" : "Play";
    find("clock").textContent = `${seconds.toFixed(1)} / ${this.#length.toFixed(1)} s`;
    this.#slider.value = String((Number(this.#slider.max) * seconds) / (this.#length || 1));
    const { hull } = this.#stage.level;
    const agents = this.#runs.map((run) => ({ ...hull, at: along(run, seconds, hull.height), colour: COLOURS[run.ending] }));
    this.#stage.show("agents", boxes(agents));
  }
}

/** @type {(run: Run, time: number, stature: number) => Point} */
function along({ path, seconds }, time, stature) {
  const last = path.length - 1;
  const strides = time < seconds ? (last * time) / seconds : last;
  const [from, to] = [path[Math.floor(strides)], path[Math.ceil(strides)]];
  return distance(from, to) * last > FASTEST * stature * seconds ? from : between(from, to, strides % 1);
}
