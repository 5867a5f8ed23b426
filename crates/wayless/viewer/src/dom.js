// Building the page. Text goes in as text nodes, so a map's text is never markup.

/** @import { Key, Point, Section } from "#types" */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}.`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(title: string, about: string) => Node[]} */
export const heading = (title, about) => [make("h3", {}, title), make("p", { className: "faint" }, about)];

/** @param {string[][]} rows */
export const table = (rows) =>
  make("table", {}, ...rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)))));

/** @param {Key[]} keys */
export function legend(keys) {
  const entries = keys.map(({ symbol, colour, label }) => {
    const key = make("span", { className: `key ${symbol}` });
    key.style.color = `rgb(${colour.slice(0, 3).join(" ")})`;
    return make("li", {}, key, label);
  });
  return make("ul", { className: "legend" }, ...entries);
}

/** @type {(sections: Section[], visit: (at: Point) => void) => Node[]} */
export const notes = (sections, visit) =>
  sections.flatMap(({ title, notes }) => [
    make("h2", {}, title),
    ...notes.map(({ text, at }) => make("button", { className: "note", onclick: () => visit(at) }, text)),
  ]);

/**
 * Makes a row of buttons a choice of one, and gives the function that chooses.
 * @type {(field: string, chosen: (value: string) => void) => (value: string) => void}
 */
export function choice(field, chosen) {
  const buttons = [...document.querySelectorAll("button")].filter((button) => field in button.dataset);
  const choose = (/** @type {string} */ value) => {
    buttons.forEach((button) => (button.ariaPressed = String(button.dataset[field] === value)));
    chosen(value);
  };
  buttons.forEach((button) => (button.onclick = () => choose(button.dataset[field] ?? "")));
  return choose;
}

/** Whether a key is meant for the viewer, and not for the browser or a list. @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement);

/** Shows a message over the level, or with `null` takes it away. @param {string | null} text */
export function warn(text) {
  Object.assign(find("alert"), { textContent: text, hidden: !text, onclick: () => warn(null) });
}
