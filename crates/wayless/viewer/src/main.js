// Puts the viewer together.

import { control } from "#controls";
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
 */

/** @type {Record<string, string | undefined>} */
const KEYS = { i: "inspect", r: "route", c: "check", t: "simulate" };

addEventListener("unhandledrejection", (event) => warn(event.reason.message));
addEventListener("error", (event) => warn(event.message));

const first = isLive ? await ask("state") : null;
const stage = new Stage(await ask("level"));
const [layers, player] = [new Layers(stage), new Player(stage)];
/** @type {Record<string, Tool>} */
const tools = {
  inspect: new Inspect(stage),
  route: new Route(stage, layers, player),
  check: new Check(stage),
  simulate: new Simulate(stage, player),
};
let tool = tools.inspect;

const choose = choice("tool", (name) => {
  tool.close();
  tool = tools[name];
  document.querySelectorAll("section").forEach((panel) => (panel.hidden = panel.dataset.panel !== name));
  tool.open();
});

async function load() {
  const { name, summary } = stage.level;
  document.title = `${name} · Wayless`;
  find("name").textContent = name;
  find("summary").textContent = summary;
  await layers.load();
}

async function reload() {
  const level = await ask("level");
  tool.close();
  stage.adopt(level);
  await Promise.all([tool.open(), load()]);
}

control(stage, (spot, event) => tool.click?.(spot, event));
addEventListener("keydown", (event) => {
  const name = KEYS[event.key];
  if (name && isShortcut(event)) choose(name);
});
choose(stage.level.recorded ? "simulate" : "inspect");
await load();
stage.fit();
if (first) watch(first.revision, reload);
else tell("Saved view");
