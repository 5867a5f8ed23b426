// Puts the viewer together.

import { showAgent } from "#agent";
import { control } from "#controls";
import { Crates } from "#crates";
import { choice, find, isShortcut, warn } from "#dom";
import { Inspect } from "#inspect";
import { Layers } from "#layers";
import { Player } from "#player";
import { Check, Simulate } from "#reports";
import { Route } from "#route";
import { ask, isLive } from "#source";
import { Stage } from "#stage";
import { tell, watch } from "#watch";

/**
 * @typedef {object} Tool
 * @property {() => Promise<void>} open
 * @property {() => void} close
 * @property {(spot: number[], event: MouseEvent) => Promise<void>} [click]
 * @property {() => Promise<void>} [undo] The last click was the first half of a double one.
 */

/** @type {Record<string, string | undefined>} */
const KEYS = { i: "inspect", r: "route", c: "check", t: "simulate" };

addEventListener("unhandledrejection", (event) => warn(event.reason.message));
addEventListener("error", (event) => {
  warn(event.error?.message ?? event.message);
  if (find("status").textContent === "Loading") tell("The level cannot be shown", "warning");
});

const first = isLive ? await ask("state") : null;
const stage = new Stage(await ask("level"));
const [layers, player] = [new Layers(stage), new Player(stage)];
/** @type {Crates} */
const crates = new Crates(stage, () => Promise.all([tool.open(), layers.obstruct(crates.all)]));
/** @type {Record<string, Tool>} */
const tools = {
  inspect: new Inspect(stage),
  route: new Route(stage, crates, player),
  check: new Check(stage, crates),
  simulate: new Simulate(stage, crates, player),
};
let tool = tools.inspect;

const choose = choice("tool", (name) => {
  tool.close();
  tool = tools[name];
  document.querySelectorAll("section").forEach((panel) => (panel.hidden = panel.dataset.panel !== name));
  tool.open();
});

async function load() {
  const { name, summary, agent } = stage.level;
  document.title = `${name} · Wayless`;
  find("name").textContent = name;
  find("summary").textContent = summary;
  showAgent(agent);
  await layers.load();
}

async function reload() {
  const level = await ask("level");
  const isTurned = level.up !== stage.level.up;
  tool.close();
  stage.adopt(level);
  await Promise.all([tool.open(), load()]);
  if (isTurned) stage.fit();
}

control(stage, (spot, event) => (event.detail === 2 ? tool.undo?.() : tool.click?.(spot, event)));
addEventListener("keydown", (event) => {
  const name = KEYS[event.key];
  if (name && isShortcut(event)) choose(name);
});
choose(stage.level.recorded ? "simulate" : "inspect");
await load();
stage.fit();
if (first) watch(first.revision, reload);
else {
  tell("Saved view");
  warn(stage.level.warnings.join("\n"));
}
