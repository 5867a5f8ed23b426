// What the page shows is what is so: for another agent, with obstacles, and when things go wrong.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, run, serve } from "./rig.js";
import { browser, choose, novelty, viewing, writeMap } from "./steps.js";

const write = (name, contents) => writeFileSync(join(folder, name), contents);

/** An OBJ of level floors, each from west to east and from north to south, at a height. */
const floors = (...all) =>
  all.map(([west, east, north, south, y]) => `v ${west} ${y} ${north}\nv ${west} ${y} ${south}\nv ${east} ${y} ${south}\nv ${east} ${y} ${north}\nf -4 -3 -2 -1\n`).join("");

/** A door 1,024 from the west of `writeMap`'s floor, which is opened as `keys` say. */
const door = (keys) => `{\n"classname" "func_door"\n"angle" "-1"\n${keys}\n{
( 1024 0 0 ) ( 1024 1 0 ) ( 1024 0 1 ) stone 0 0 0 1 1\n( 1056 0 0 ) ( 1056 0 1 ) ( 1056 1 0 ) stone 0 0 0 1 1
( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) stone 0 0 0 1 1\n( 0 768 0 ) ( 1 768 0 ) ( 0 768 1 ) stone 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) stone 0 0 0 1 1\n( 0 0 128 ) ( 0 1 128 ) ( 1 0 128 ) stone 0 0 0 1 1\n}\n}\n`;

const lastCell = (page, column) => page.locator("#route tr").last().locator("td").nth(column).textContent();

test("another agent is built at once, and the command line that the page gives builds the same", () => {
  write("two rooms.obj", floors([0, 8, 0, 8, 0], [8, 12, 3.5, 4.5, 0], [12, 20, 0, 8, 0]));
  return viewing(["two rooms.obj", "--radius", "0.25"], async (viewer, page) => {
    const set = (field, value) => page.fill(field, value).then(() => page.press(field, "Enter"));
    assert.deepEqual([await page.inputValue("#radius"), await page.inputValue("#game")], ["0.25", "person"]);
    await viewer.survey("y");
    await viewer.press("Route");
    await viewer.click(4, -4);
    await viewer.click(16, -4);
    await viewer.sees("#route h3", /^1 leg/);
    await set("#radius", "0.7");
    await viewer.sees("#route h3", "No route");
    assert.equal(await viewer.sees("#command", "0.7"), "wayless view --no-open 'two rooms.obj' --radius=0.7");
    const sectors = JSON.parse(run("info", "two rooms.obj", "--radius=0.7", "--json")).sectors;
    await viewer.sees("#summary", `${sectors} sectors`);

    await set("#step", "-1");
    await viewer.sees("#agent-note", "--step -1");
    assert.equal(await page.inputValue("#step"), "0.4");
    viewer.faults.length = 0;
    await page.selectOption("#hull", "box");
    await viewer.sees("#command", /--radius=0\.7 --box$/);
    await viewer.sees("#route h3", /^1 leg/);
    await viewer.photograph("agent");
  });
});

test("a wider agent leaves the level as it is, and a click goes to the tread that is seen", () => {
  const treads = Array.from({ length: 12 }, (_, nth) => [10 + nth * 0.5, 10.5 + nth * 0.5, 10, 14, 0.3 * (nth + 1)]);
  write("stairs.obj", floors([0, 40, 0, 30, 0], ...treads, [16, 20, 10, 14, 3.6], [30, 33, 20, 23, 4]));
  return viewing(["stairs.obj", "--radius", "0.7"], async (viewer, page) => {
    await viewer.survey("y");
    await page.mouse.move(...viewer.pixelOf(30.3, -21.5));
    await viewer.sees("#cursor", /, 4\.00, /);
    await viewer.press("Route");
    await viewer.click(3, -12);
    await viewer.click(14.75, -12);
    await viewer.sees("#route p", "arrived");
    const height = Number((await lastCell(page, 1)).split(",")[1]);
    assert.ok(height > 2.9 && height < 3.4, `${height}`);
    assert.deepEqual(await page.locator("#route th").allTextContents(), ["Leg", "To", "Seconds"]);
    await viewer.press("Check");
    assert.equal(await viewer.sees("#findings h3", /./), "No fault in what was checked");
    await viewer.sees("#findings p", /no spawn.*Not checked/);
  });
});

test("a hidden place is not clicked, a double click keeps the route, and a list lets go of the keys", () =>
  viewing(["demo.wnav"], async (viewer, page) => {
    assert.ok(await page.locator("#radius").isDisabled());
    await viewer.survey();
    await viewer.press("Route");
    const chosen = () => page.locator("#from option:checked").textContent();
    await viewer.click(768, 128);
    assert.equal(await chosen(), "weapon_shotgun:0");
    await viewer.click(300, 330);
    await viewer.layer("Places", false);
    await viewer.click(768, 128);
    assert.match(await chosen(), /^7\d\d, 1\d\d, 24$/);

    await choose(page, "spawn:0", "spawn:1");
    const title = await viewer.sees("#route h3", /legs/);
    await viewer.sees("#route .legend", "corridor");
    await viewer.photograph("corridor");
    await page.mouse.dblclick(...viewer.pixelOf(620, 330));
    await viewer.sees("#route h3", title);
    assert.equal(await chosen(), "spawn:0");

    await page.locator("#time").fill("100");
    const changes = await novelty(viewer);
    await page.focus("#from");
    await page.keyboard.down("w");
    await page.evaluate(() => new Promise((wake) => requestAnimationFrame(() => requestAnimationFrame(wake))));
    await page.keyboard.up("w").then(() => changes("W"));
    assert.equal(await chosen(), "spawn:0");
  }));

test("every tool allows for the crates, which go one at a time", () => {
  write("hall.obj", floors([0, 10, 0, 10, 0], [10, 20, 4, 6, 0], [20, 30, 0, 10, 0]));
  write("hall.nav.toml", '[[place]]\nkind = "spawn"\nclass = "start"\norigin = [2, 0, 2]\n[[place]]\nkind = "item"\nclass = "well"\norigin = [28, 0, 8]\n');
  return viewing(["hall.obj"], async (viewer, page) => {
    await viewer.survey("y");
    await viewer.press("Route");
    for (const [x, y] of [[15, -5], [6, -8]]) {
      await viewer.press("Drop obstacle");
      await viewer.click(x, y);
    }
    await viewer.press("Check");
    await viewer.sees("#findings .note", /well.*from 1 of 1 spawns/);
    await viewer.sees("#findings p", "0 of 1 pairs");
    for (const crowd of ["0", "16"]) {
      const isTrips = (it) => it.request().postDataJSON().crowd === Number(crowd);
      const answer = page.waitForResponse(isTrips);
      await (crowd === "0" ? viewer.press("Simulate") : page.selectOption("#crowd", crowd));
      const { runs } = await (await answer).json();
      assert.ok(runs.length >= 16 && runs.every(({ path }) => path[0][0] < 15 === path.at(-1)[0] < 15));
    }
    await viewer.sees("#trips h3", "A crowd of 16");
    await viewer.photograph("crowd");
    await viewer.press("Check");
    await page.locator("#crates button").first().click();
    await viewer.sees("#findings p", "1 of 1 pairs");
    assert.match((await page.locator("#crates button").allTextContents()).join(), /^crate at [56]\.[^c]*$/);
  });
});

test("a finding shows itself, and a single-player level its steps", () => {
  const point = (kind, x) => `{\n"classname" "${kind}"\n"origin" "${x} 256 24"\n}\n`;
  const exit = door('"map" "next"').replace("func_door", "trigger_changelevel").replaceAll("1024", "1480").replaceAll("1056", "1500");
  const level = point("info_player_start", 128) + door('"spawnflags" "16"') + exit;
  writeMap("locked.map", [[0, 1536]], "item_health", level);
  return viewing(["locked.map", "--game", "quake"], async (viewer, page) => {
    await page.selectOption("#mode", "single-player");
    await viewer.sees("#command", "--mode=single-player");
    await viewer.press("Check");
    await viewer.sees("#findings .note", /func_door.*stays shut/);
    const changes = await novelty(viewer);
    await page.locator(".note", { hasText: "item_health" }).click();
    await changes("the finding");
    await viewer.sees(".note[aria-pressed=true]", "item_health");
    assert.ok(await page.locator("[data-view=orbit][aria-pressed=true]").isVisible());
    await viewer.photograph("finding");
    writeMap("locked.map", [[0, 1536]], "item_health", level + point("item_key1", 400));
    await viewer.sees("#findings .note", /^1\. take item_key1/);
    await viewer.sees("#findings .note", /leave by trigger_changelevel/);
  });
});

test("a teleport is drawn as one", () => {
  const teleporter = door('"target" "far"').replace("func_door", "trigger_teleport").replaceAll("1024", "400").replaceAll("1056", "420");
  const arrival = '{\n"classname" "info_teleport_destination"\n"targetname" "far"\n"origin" "1300 256 24"\n}\n';
  writeMap("far.map", [[0, 512], [1200, 1536]], "item_health", teleporter + arrival);
  return viewing(["far.map", "--game", "quake"], async (viewer, page) => {
    await viewer.press("Route");
    await choose(page, "spawn:0", "item_health:0");
    await viewer.sees("#route .legend", "teleport");
    await viewer.photograph("teleport");
  });
});

test("a build's warning and a broken record are told, and go when they are mended", () => {
  writeMap("warned.map", [[0, 512], [512, 1536]]);
  run("simulate", "warned.map", "--game", "quake", "--trips", "2", "--record", "run.json");
  const [map, record] = ["warned.map", "run.json"].map((name) => readFileSync(join(folder, name), "utf8"));
  return viewing(["warned.map", "--game", "quake", "--trips", "run.json"], async (viewer, page) => {
    for (const [name, broken, whole, words] of [
      ["warned.map", map.replace(/\( 0 512 0 \).*\n/, ""), map, /brushes enclose nothing/],
      ["run.json", "{", record, /run\.json: this is no record/],
    ]) {
      write(name, broken);
      await viewer.sees("#alert", words);
      await viewer.sees("#status", "with warnings");
      write(name, whole);
      await page.locator("#alert", { hasText: words }).waitFor({ state: "hidden" });
    }
    await viewer.sees("#trips p", "2 trips");
    viewer.faults.length = 0;
  });
});

test("it follows a glTF's buffer", () => {
  const buffer = (size) => Buffer.from(new Float32Array([0, 0, 0, 0, 0, size, size, 0, 0]).buffer);
  write("wedge.bin", buffer(9));
  write("wedge.gltf", JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [9, 0, 9] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "wedge.bin", byteLength: 36 }],
  }));
  return viewing(["wedge.gltf"], async (viewer) => {
    write("wedge.bin", buffer(0.1));
    await viewer.sees("#status", "does not build");
  });
});

test("it says that the server has stopped, and goes on when it is back", () =>
  viewing(["demo.wnav", "--port", "7480"], async (viewer, page, server) => {
    await server.stop();
    await viewer.layer("Traversals", true);
    await viewer.sees("#alert", "The server does not answer");
    const again = await serve("demo.wnav", "--port", "7480");
    try {
      await page.locator("#alert").waitFor({ state: "hidden" });
      await viewer.sees("nav .legend", "drop");
    } finally {
      again.stop();
    }
    viewer.faults.length = 0;
  }));

test("two clicks in a file give a route between two stops, and with no WebGL it says so", async () => {
  write("field.obj", floors([0, 40, 0, 30, 0], [18, 22, 12, 16, 11]));
  run("view", "field.obj", "-o", "field.html");
  assert.ok(!readFileSync(join(folder, "field.html"), "utf8").includes(folder));
  await viewing("field.html", async (viewer, page) => {
    await viewer.survey("y");
    await viewer.press("Route");
    await viewer.click(16, -14);
    await viewer.click(24, -14);
    await viewer.sees("#route p", "arrived");
    const ends = await page.locator("#from option:checked, #to option:checked").allTextContents();
    assert.ok(ends[0] !== ends[1] && ends.every((end) => end.includes(", 0.00, ")), `${ends}`);
  });
  const page = await browser.newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(pathToFileURL(join(folder, "field.html")).href);
  await page.locator("#alert", { hasText: /^The viewer needs WebGL 2/ }).waitFor();
  assert.equal(await page.locator("#status").textContent(), "The level cannot be shown");
  await page.close();
});
