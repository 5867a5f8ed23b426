// The form that shows the agent, and has the level built for another.

/** @import { Agent } from "#types" */
import { find, make } from "#dom";
import { ask } from "#source";

const LABELS = { game: "Game", hull: "Hull", mode: "Mode of play", radius: "Radius", height: "Height", step: "Step", slope: "Slope, °" };

/** @param {Agent} agent */
export function showAgent({ values, choices, fixed, command }) {
  const [fields, note] = [find("fields", HTMLFieldSetElement), find("agent-note")];
  for (const [field, label] of Object.entries(LABELS)) {
    // The inputs stay from build to build, and so does the focus.
    if (!document.getElementById(field)) fields.append(make("label", {}, label, inputFor(field, field in choices)));
    const input = field in choices ? find(field, HTMLSelectElement) : find(field, HTMLInputElement);
    const options = [...new Set([...(choices[field] ?? []), values[field]])];
    if (field in choices) input.replaceChildren(...options.map((value) => new Option(value || "the map's", value)));
    input.value = values[field];
    input.onchange = () =>
      ask("agent", { field, value: input.value }).catch((error) => {
        input.value = values[field];
        Object.assign(note, { className: "warning", textContent: error.message });
      });
  }
  fields.disabled = fixed !== null;
  Object.assign(note, { className: "faint", textContent: fixed });
  find("command").textContent = command;
}

/** @type {(id: string, isList: boolean) => HTMLElement} */
const inputFor = (id, isList) => (isList ? make("select", { id }) : make("input", { id, type: "number", step: "any" }));
