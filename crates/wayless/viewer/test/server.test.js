import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";

import { run, serve } from "./rig.js";

const JSON_TYPE = { "Content-Type": "application/json" };

let server;
before(async () => {
  run("demo", "--save", "demo.wnav");
  server = await serve("demo.wnav");
});
after(() => server.stop());

async function send(path, headers = {}, body = undefined) {
  const { hostname, port } = new URL(server.address);
  const sent = request({ hostname, port, path, headers, method: body ? "POST" : "GET", agent: false });
  const [response] = await once(sent.end(body), "response");
  return { status: response.statusCode, text: await text(response) };
}

test("it listens on loopback, and answers only to its own name", async () => {
  assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await send("/")).status, 200);
  assert.equal((await send("/", { Host: "localhost:8000" })).status, 200);
  for (const Host of ["example.test", "localhost.example.test:7373", "127.0.0.1.example.test"]) {
    assert.equal((await send("/", { Host })).status, 403);
    assert.equal((await send("/ask", { Host, ...JSON_TYPE }, '{"ask":"level"}')).status, 403);
  }
});

test("it serves nothing but its own routes", async () => {
  for (const path of ["/demo.wnav", "/../demo.wnav", "/%2e%2e/demo.wnav", "/src/main.js", "/ask"]) {
    assert.equal((await send(path)).status, 404, path);
  }
  assert.equal((await send("/ask", { "Content-Type": "text/plain" }, '{"ask":"level"}')).status, 404);
});

test("a bad question is refused with its cause", async () => {
  const obstacles = [{ at: [1e300, 0, 0], size: 9 }];
  for (const [question, cause] of [
    [{ ask: "riddle" }, /riddle/],
    [{ ask: "agent", field: "output", value: "page.html" }, /output/],
    [{ ask: "agent", field: "radius", value: "9" }, /built already/],
    [{ ask: "volume", id: 1e6 }, /no such volume/],
    [{ ask: "route", from: 0, to: 99, obstacles: [], corridor: false }, /no such place/],
    [{ ask: "route", from: 0, to: 1, obstacles, corridor: false }, /too far/],
    [{ ask: "layer", name: "x".repeat(70_000), obstacles: [] }, /too long/],
  ]) {
    const { status, text } = await send("/ask", JSON_TYPE, JSON.stringify(question));
    assert.equal(status, 400);
    assert.match(text, cause);
  }
});

test("a port that is taken is named", () => {
  const { port } = new URL(server.address);
  assert.throws(() => run("view", "demo.wnav", "--no-open", "--port", port), new RegExp(`port ${port} is taken`));
});
