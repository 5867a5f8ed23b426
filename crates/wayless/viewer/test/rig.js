// Runs the program and a real Chromium. WAYLESS names the program, and CHROMIUM the browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const TARGET = resolve(import.meta.dirname, "../../../../target");
const PROGRAM = resolve(process.env.WAYLESS ?? join(TARGET, "debug/wayless"));

export const folder = mkdtempSync(join(tmpdir(), "wayless-viewer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const run = (...words) => execFileSync(PROGRAM, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

export async function serve(...words) {
  const server = spawn(PROGRAM, ["view", "--no-open", ...words], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const failed = once(server, "exit").then(([status]) => Promise.reject(new Error(`view ended with ${status}`)));
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  return { address, stop: () => server.kill() && failed.catch(() => {}) };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
}

/** A page of the viewer, driven only as a user drives it. */
export class Viewer {
  /** Errors, and requests to anywhere else. */
  faults = [];

  static async open(browser, address, viewport = { width: 1280, height: 720 }) {
    const viewer = new Viewer();
    const page = (viewer.page = await browser.newPage({ viewport }));
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => viewer.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && viewer.faults.push(message.text()));
    page.on("request", (request) => {
      if (![address, "data:"].some((start) => request.url().startsWith(start))) viewer.faults.push(request.url());
    });
    await page.goto(address);
    await viewer.sees("#status", /Watching|Saved/);
    return viewer;
  }

  async sees(selector, text) {
    const found = this.page.locator(selector, { hasText: text }).first();
    await found.waitFor();
    return found.textContent();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async layer(name, isShown) {
    await this.page.getByLabel(name, { exact: true }).setChecked(isShown);
    await this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  }

  /** A hash of the picture, once it is still: a moving one may be coarser. */
  picture() {
    return this.page.evaluate(async () => {
      await new Promise((wake) => setTimeout(wake, 130));
      // A key that moves makes it draw, and only in that frame can its pixels be read.
      ["keydown", "keyup"].forEach((kind) => dispatchEvent(new KeyboardEvent(kind, { code: "KeyW" })));
      await new Promise(requestAnimationFrame);
      const text = document.querySelector("canvas").toDataURL();
      return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
    });
  }

  /** Looks from above, which fits the level, and learns from the read-out where the map lies on the screen. */
  async survey(up = "z") {
    await this.press("Top");
    const box = await this.page.locator("canvas").boundingBox();
    const samples = [];
    for (const share of [0.22, 0.27, 0.32, 0.42, 0.58, 0.68, 0.73, 0.78]) {
      const pixel = [box.x + box.width * share, box.y + box.height * (0.25 + share / 2)].map(Math.round);
      await this.page.mouse.move(...pixel);
      const text = await this.page.locator("#cursor").textContent();
      const [x, y, z] = text.split(",").map(Number);
      if (/^-?\d/.test(text)) samples.push({ pixel, at: [x, up === "y" ? -z : y] });
    }
    const [first, last] = [samples[0], samples.at(-1)];
    const scale = (last.pixel[0] - first.pixel[0]) / (last.at[0] - first.at[0]);
    this.pixelOf = (x, y) => [first.pixel[0] + (x - first.at[0]) * scale, first.pixel[1] - (y - first.at[1]) * scale];
  }

  click(x, y) {
    return this.page.mouse.click(...this.pixelOf(x, y));
  }

  /** Kept under `target/viewer`, to be looked at. */
  async photograph(name) {
    mkdirSync(join(TARGET, "viewer"), { recursive: true });
    await this.page.screenshot({ path: join(TARGET, "viewer", `${name}.png`) });
  }
}
