import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, run } from "./rig.js";
import { choose, lengthIn, novelty, viewing, writeMap } from "./steps.js";

const MARKUP = "<img src=x onerror=document.title='broken'></script>";

test("each view, move and cut shows something else", () =>
  viewing(["demo.wnav"], async (viewer, page) => {
    await viewer.photograph("start");
    const changes = await novelty(viewer);
    const drag = async (button) => {
      await page.mouse.move(600, 300);
      await page.mouse.down({ button });
      await page.mouse.move(640, 320);
      await page.mouse.up({ button });
    };
    await drag("left").then(() => changes("orbiting"));
    await drag("right").then(() => changes("panning"));
    await page.mouse.wheel(0, -200).then(() => changes("zooming"));
    await page.locator("#cut").fill("400").then(() => changes("the cut"));
    for (const view of ["Top", "Front", "Side"]) await viewer.press(view).then(() => changes(view));
    await viewer.press("Fly");
    await drag("left").then(() => changes("looking round"));
    await page.keyboard.down("e");
    await page.evaluate(() => new Promise((wake) => requestAnimationFrame(() => requestAnimationFrame(wake))));
    await page.keyboard.up("e").then(() => changes("flying"));
  }));

test("each layer has a sentence, a legend and a picture of its own", () =>
  viewing(["demo.wnav"], async (viewer, page) => {
    const rows = await page.locator("nav > div").all();
    for (const row of rows) await row.getByRole("checkbox").uncheck();
    const changes = await novelty(viewer);
    assert.ok(rows.length >= 17);
    for (const row of rows) {
      const title = await row.locator("label").textContent();
      await viewer.layer(title, true);
      const keys = await row.locator(".key").count();
      assert.equal(keys > 0, title !== "Water volumes", title);
      assert.match(await row.locator(".about").textContent(), /^\w.{15,}\.$/);
      const isRamp = /Sectors|Ground volumes|BSP|Exposure|Traffic|Light/.test(title);
      assert.equal(await row.locator(".ramp").count(), Number(isRamp), title);
      if (keys) await changes(title);
      await viewer.layer(title, false);
    }
  }));

test("a click shows the volumes that `locate` gives, with bounds and neighbours", () =>
  viewing(["demo.wnav"], async (viewer, page) => {
    writeFileSync(join(folder, "spot"), "800 330 25\n");
    const { volumes } = JSON.parse(run("locate", "demo.wnav", "--batch", "spot", "--json"));
    await viewer.survey();
    await viewer.click(800, 330);
    const title = await viewer.sees("#volume h3", /Ground volume/);
    const chips = await page.locator("#here button").allTextContents();
    assert.deepEqual(chips.map((chip) => Number(chip.split(" ")[1])), volumes);
    await viewer.sees("#volume tr", /^gravity1\.00, 0\.00, 0\.00/);
    await viewer.press("Orbit").then(() => viewer.press("Fit"));
    await viewer.photograph("volume");
    const neighbour = page.locator("#volume .chips button").first();
    const id = (await neighbour.textContent()).split(" ")[1];
    await neighbour.click();
    assert.notEqual(await viewer.sees("#volume h3", new RegExp(` ${id}$`)), title);
  }));

test("two clicks give a route that an agent runs, and an obstacle bends it", () =>
  viewing(["demo.wnav"], async (viewer, page) => {
    await viewer.survey();
    await viewer.press("Route");
    await viewer.click(300, 330);
    await viewer.click(820, 330);
    const straight = lengthIn(await viewer.sees("#route h3", /^1 leg/));
    assert.ok(Math.abs(straight - 520) < 15, `${straight}`);
    await viewer.sees("#route p", /arrived/);
    await viewer.sees("#play", "Play");
    const changes = await novelty(viewer);
    await page.locator("#time").fill("500").then(() => changes("winding back"));

    await viewer.press("Drop obstacle");
    await viewer.click(620, 330);
    assert.ok(lengthIn(await viewer.sees("#route h3", /^3 legs/)) > straight + 5);
    await viewer.press("Orbit").then(() => viewer.press("Fit"));
    await viewer.photograph("obstacle");
    await viewer.press("Clear");
    await viewer.sees("#route h3", /^1 leg/);
  }));

test("a route that cannot be asked for does not leave the last one standing", () =>
  viewing(["demo.wnav"], async (viewer, page) => {
    await viewer.press("Route");
    await choose(page, "spawn:0", "spawn:1");
    await viewer.sees("#route h3", /legs/);
    await page.route("**/ask", (route) =>
      route.request().postDataJSON().ask === "route" ? route.fulfill({ status: 400, body: "refused" }) : route.continue(),
    );
    await page.selectOption("#to", { label: "spawn:2" });
    await viewer.sees("#alert", "refused");
    assert.equal(await page.locator("#route h3").count(), 0);
    viewer.faults.length = 0;
  }));

test("it plays back a record of `simulate`", () => {
  run("simulate", "demo.wnav", "--trips", "7", "--record", "trips.json");
  return viewing(["demo.wnav", "--trips", "trips.json"], async (viewer, page) => {
    await viewer.sees("#trips p", "7 trips: 7 arrived");
    await page.locator("#time").fill("100");
    const changes = await novelty(viewer);
    await page.locator("#time").fill("300").then(() => changes("time"));
    await viewer.photograph("trips");
  });
});

test("it follows the map through a gap, a broken save and a repair", () => {
  writeMap("edited.map", [[0, 1536]]);
  return viewing(["edited.map", "--game", "quake"], async (viewer, page) => {
    await viewer.press("Route");
    await choose(page, "spawn:0", "item_health:0");
    await viewer.sees("#route h3", /^1 leg/);

    writeMap("edited.map", [[0, 512], [1200, 1536]]);
    await viewer.sees("#route h3", "No route");
    await viewer.sees("#route p", /the nearest is 527\.88,.* 872\.\d+ units short/);
    await viewer.photograph("no-route");
    await viewer.press("Check");
    await viewer.sees("#findings .note", /item_health.*too far to jump/);

    writeFileSync(join(folder, "edited.map"), '{\n"classname" "worldspawn"\n{\n( 0 0');
    await viewer.sees("#alert", /edited\.map.*last build that worked/s);
    writeMap("edited.map", [[0, 1536]]);
    await viewer.sees("#findings p", "1 of 1 pairs");
    await page.locator("#alert", { hasText: "last build" }).waitFor({ state: "hidden" });
  });
});

test("it follows a mesh's annotations, from their first save", () => {
  writeFileSync(join(folder, "yard.obj"), "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
  return viewing(["yard.obj"], async (viewer, page) => {
    await viewer.press("Route");
    writeFileSync(join(folder, "yard.nav.toml"), '[[place]]\nkind = "item"\nclass = "well"\norigin = [4, 0, 4]\n');
    await page.locator("#to option", { hasText: "well:0" }).waitFor({ state: "attached" });
  });
});

test("a mesh's volumes are built when they are shown, and a file without them says so", async () => {
  writeFileSync(join(folder, "court.obj"), "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
  await viewing(["court.obj"], async (viewer) => {
    await viewer.survey("y");
    await viewer.click(4, -4);
    await viewer.sees("#volume h3", /Ground volume/);
  });
  run("view", "court.obj", "-o", "court.html");
  await viewing("court.html", async (viewer, page) => {
    assert.ok(await page.getByLabel("Ground volumes").isDisabled());
    await viewer.survey("y");
    await viewer.click(4, -4);
    await viewer.sees("#volume p", /--volumes/);
    await viewer.press("Check");
    await page.getByText("Not checked: items").waitFor();
  });
});

test("one file needs no server", () => {
  run("view", "demo.wnav", "-o", "demo.html");
  return viewing("demo.html", async (viewer, page) => {
    await viewer.layer("Portal faces", true);
    await viewer.survey();
    await viewer.click(800, 330);
    await viewer.sees("#volume h3", /Ground volume/);
    await viewer.press("Route");
    await choose(page, "spawn:0", "spawn:1");
    const { length } = JSON.parse(run("route", "demo.wnav", "--from", "spawn:0", "--to", "spawn:1", "--json"));
    assert.ok(Math.abs(lengthIn(await viewer.sees("#route h3", /legs/)) - length) < 1);
    await viewer.click(300, 330);
    await viewer.click(1500, 200);
    await viewer.sees("#route p", /arrived/);
    await viewer.press("Simulate");
    await viewer.sees("#trips p", "24 arrived");
    await viewer.press("Check");
    await viewer.sees("#findings p", "12 of 12 pairs");
  });
});

test("a map's text is never markup", async () => {
  const name = "<b onclick=1>&amp;.map";
  writeMap(name, [[0, 512], [1200, 1536]], `item_${MARKUP}`);
  run("view", name, "--game", "quake", "-o", "marked.html");
  for (const source of [[name, "--game", "quake"], "marked.html"]) {
    await viewing(source, async (viewer, page) => {
      await viewer.press("Route");
      assert.ok((await page.locator("#to").textContent()).includes(MARKUP));
      await viewer.press("Check");
      await viewer.sees("#findings .note", MARKUP);
      assert.match(await page.title(), /^<b onclick=1>&amp;/);
      assert.equal(await page.locator("img, b").count(), 0);
    });
  }
});
