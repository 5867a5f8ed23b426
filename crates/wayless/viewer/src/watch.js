// Follows the server as it builds the map again.

import { find, warn } from "#dom";
import { ask } from "#source";

/** In milliseconds. */
const PAUSE = 300;

/** @type {(text: string, tone?: string) => void} */
export function tell(text, tone = "") {
  Object.assign(find("status"), { textContent: text }).dataset.tone = tone;
}

/** @type {(revision: number, reload: () => Promise<void>) => Promise<never>} */
export async function watch(revision, reload) {
  for (let fault = null; ; await new Promise((wake) => setTimeout(wake, PAUSE))) {
    const state = await ask("state").catch(() => null);
    if (!state) {
      tell("The server has stopped", "warning");
      continue;
    }
    if (state.fault !== fault) warn(state.fault && `${state.fault}\nThis is the last build that worked.`);
    fault = state.fault;
    if (state.revision !== revision) await reload().catch((error) => warn(error.message));
    revision = state.revision;
    if (state.building) tell("Building…", "warning");
    else tell(fault ? "The map does not build" : "Watching the map", fault ? "warning" : "good");
  }
}
