// The mouse, the keys and the height cut.

/** @import { Stage } from "#stage" */
import { choice, find, isShortcut } from "#dom";

const VIEWS = ["orbit", "fly", "top", "front", "side"];
/** A press that moves less than this is a click, in pixels. */
const SLOP = 4;

/** @type {Record<string, number[] | undefined>} To the right, ahead and up. */
const MOVES = { KeyD: [1, 0, 0], KeyA: [-1, 0, 0], KeyW: [0, 1, 0], KeyS: [0, -1, 0], KeyE: [0, 0, 1], KeyQ: [0, 0, -1] };

/** @type {Record<string, string | undefined>} */
const HELP = {
  orbit: "Drag to orbit · right-drag to pan · wheel to zoom · double-click to centre · WASD, Q and E to move",
  fly: "Drag to look · WASD to fly · Q and E down and up · Shift to hurry · wheel to go ahead",
};

/** @type {(stage: Stage, click: (spot: number[], event: MouseEvent) => void) => void} */
export function control(stage, click) {
  watchPointer(stage, click);
  watchMoves(stage);
  watchCut(stage);
  const choose = choice("view", (view) => {
    stage.camera.view = view;
    find("help").textContent = HELP[view] ?? "Drag to pan · wheel to zoom";
    if (stage.camera.isFlat) stage.fit();
    stage.redraw();
  });
  choose("orbit");
  find("fit").onclick = () => stage.fit();
  addEventListener("keydown", (event) => {
    // A list that still has the focus would take a letter for the start of a choice.
    if (isShortcut(event) && event.target instanceof HTMLSelectElement && /^\w$/.test(event.key)) event.preventDefault();
    const view = VIEWS[Number(event.key) - 1];
    if (isShortcut(event) && view) choose(view);
    if (isShortcut(event) && event.key === "f") stage.fit();
  });
}

/** @type {(stage: Stage, click: (spot: number[], event: MouseEvent) => void) => void} */
function watchPointer(stage, click) {
  const { canvas, camera } = stage;
  /** @type {{ spot: number[], moved: number } | null} */
  let press = null;
  let isClick = false;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    press = { spot: stage.spotOf(event), moved: 0 };
  };
  canvas.onpointermove = (event) => {
    const spot = stage.spotOf(event);
    if (!press) return tellPosition(stage, spot);
    const [x, y] = [spot[0] - press.spot[0], spot[1] - press.spot[1]];
    press = { spot, moved: press.moved + Math.hypot(x * canvas.clientWidth, y * canvas.clientHeight) / 2 };
    if (event.buttons > 1 || camera.isFlat || (event.shiftKey && camera.view === "orbit")) camera.pan(x, y);
    else camera.turn(-1.5 * x * camera.aspect, 1.5 * y);
    stage.stir();
  };
  canvas.onpointerup = (event) => {
    isClick = press !== null && press.moved < SLOP && event.button === 0;
    press = null;
  };
  canvas.onclick = (event) => isClick && click(stage.spotOf(event), event);
  canvas.onpointercancel = () => (press = null);
  canvas.ondblclick = (event) => {
    const point = stage.floorAt(stage.spotOf(event));
    if (point) stage.visit(point);
  };
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const notches = event.deltaY / (event.deltaMode ? 3 : 100);
    if (camera.view === "fly") camera.move([0, -2 * notches * camera.stature, 0]);
    else camera.zoom(1.18 ** notches, stage.spotOf(event));
    stage.stir();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/** @type {(stage: Stage, spot: number[]) => void} */
function tellPosition(stage, spot) {
  const place = stage.level.places[stage.placeAt(spot)];
  const point = place?.at ?? stage.floorAt(spot);
  find("cursor").textContent = point && `${place ? `${place.name} at ` : ""}${stage.spell(point)}`;
}

/** @param {Stage} stage */
function watchMoves(stage) {
  /** @type {Set<string>} */
  const held = new Set();
  addEventListener("keydown", (event) => {
    if (isShortcut(event)) held.add(event.code);
    if (MOVES[event.code]) stage.redraw();
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());
  stage.animations.push((seconds) => {
    const { camera } = stage;
    const hurry = held.has("ShiftLeft") || held.has("ShiftRight") ? 4 : 1;
    const stride = seconds * hurry * (camera.view === "fly" ? 12 * camera.stature : camera.distance / 2);
    const moves = [...held].map((code) => MOVES[code]).filter((move) => move !== undefined);
    moves.forEach((move) => camera.move(move.map((share) => share * stride)));
    return moves.length > 0;
  });
}

/** @param {Stage} stage */
function watchCut(stage) {
  const slider = find("cut", HTMLInputElement);
  slider.oninput = () => {
    const [share, [low, high]] = [slider.valueAsNumber / Number(slider.max), stage.cuts];
    stage.cutAt(share < 1 ? low + share * (high - low) : Infinity);
  };
}
