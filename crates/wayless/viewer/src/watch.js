// Follows the server as it builds the map again.

import { find, warn } from "#dom";
import { SILENCE, ask } from "#source";

/** In milliseconds. */
const PAUSE = 300;

/** @type {(text: string, tone?: string) => void} */
export function tell(text, tone = "") {
  Object.assign(find("status"), { textContent: text }).dataset.tone = tone;
}

/** @type {(revision: number, reload: () => Promise<void>) => Promise<never>} */
export async function watch(revision, reload) {
  for (let said = ""; ; await new Promise((wake) => setTimeout(wake, PAUSE))) {
    const state = await ask("state").catch(() => null);
    const isNew = state && state.revision !== revision;
    const message = !state ? SILENCE : state.fault ? `${state.fault}\nThis is the last build that worked.` : state.warnings.join("\n");
    if (message !== said || isNew) warn((said = message));
    if (isNew) await reload().catch((error) => warn(error.message));
    revision = state?.revision ?? NaN;
    if (!state) tell("The server has stopped", "warning");
    else if (state.building) tell("Building…", "warning");
    else if (state.fault) tell("The map does not build", "warning");
    else if (message) tell("Watching the map, with warnings", "warning");
    else tell("Watching the map", "good");
  }
}
