// What the tests of the page share: a browser, the demo level, and the usual steps.

import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";

import { Viewer, folder, launch, run, serve } from "./rig.js";

export let browser;
before(async () => {
  run("demo", "--save", "demo.wnav");
  browser = await launch();
});
after(() => browser.close());

/** A test of the page that `wayless view` serves for these arguments, or of a file. */
export async function viewing(words, work) {
  const server = typeof words === "string" ? { address: pathToFileURL(join(folder, words)).href } : await serve(...words);
  try {
    const viewer = await Viewer.open(browser, server.address);
    await work(viewer, viewer.page, server);
    assert.deepEqual(viewer.faults, []);
    await viewer.page.close();
  } finally {
    server.stop?.();
  }
}

/** Checks that each step gives a picture that none before it gave. */
export async function novelty(viewer) {
  const seen = new Set([await viewer.picture()]);
  assert.ok(seen.has(await viewer.picture()), "the picture changes by itself");
  return async (step) => {
    const picture = await viewer.picture();
    assert.ok(!seen.has(picture), `${step} changes nothing`);
    seen.add(picture);
  };
}

/** A Quake editor's map: floors between pairs of x, a spawn, and an item at the far end. */
export function writeMap(name, floors, item = "item_health", more = "") {
  const side = (...points) => `${points.map((point) => `( ${point} )`).join(" ")} stone 0 0 0 1 1`;
  const brush = ([x, far]) => [
    side(`${x} 0 0`, `${x} 1 0`, `${x} 0 1`),
    side(`${far} 0 0`, `${far} 0 1`, `${far} 1 0`),
    side("0 0 0", "0 0 1", "1 0 0"),
    side("0 512 0", "1 512 0", "0 512 1"),
    side("0 0 -16", "1 0 -16", "0 1 -16"),
    side("0 0 0", "0 1 0", "1 0 0"),
  ];
  const entity = (kind, x) => `{\n"classname" "${kind}"\n"origin" "${x} 256 24"\n}\n`;
  const world = `{\n"classname" "worldspawn"\n${floors.map((it) => `{\n${brush(it).join("\n")}\n}\n`).join("")}}\n`;
  // As an editor saves: to a draft that then takes the file's name.
  writeFileSync(join(folder, "draft"), world + entity("info_player_deathmatch", 64) + entity(item, 1400) + more);
  renameSync(join(folder, "draft"), join(folder, name));
}

export async function choose(page, from, to) {
  await page.selectOption("#from", { label: from });
  await page.selectOption("#to", { label: to });
}

export const lengthIn = (title) => Number(title.match(/([\d.]+) units/)[1]);
