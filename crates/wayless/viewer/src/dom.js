// Building the page. Text goes in as text nodes, so a map's text is never markup.

/** @import { Key, Note, Section } from "#types" */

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

/** @type {(headings: string[], rows: string[][]) => HTMLTableElement} */
export function table(headings, rows) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return make("table", { hidden: !rows.length }, row("th", headings), ...rows.map((cells) => row("td", cells)));
}

/** @param {Key[]} keys */
export function legend(keys) {
  const entries = keys.map(({ symbol, colours, labels: [before, after] }) => {
    const key = make("span", { className: `key ${symbol}` });
    const shades = colours.map((colour) => `rgb(${colour.slice(0, 3).join(" ")} / ${Math.max(colour[3] / 255, 0.5)})`);
    if (shades.length > 1) key.style.background = `linear-gradient(to right, ${shades.join(", ")})`;
    else key.style.color = shades[0];
    // One that would not show on the panel gets a piece of floor behind it.
    key.classList.toggle("dark", shades.length === 1 && Math.max(...colours[0].slice(0, 3)) < 64);
    return make("li", {}, ...(before ? [make("span", {}, before)] : []), key, after);
  });
  return make("ul", { className: "legend" }, ...entries);
}

/** The note that was last clicked is marked. @type {(sections: Section[], visit: (note: Note) => void) => Node[]} */
export function notes(sections, visit) {
  const row = (/** @type {Note} */ note) => {
    const button = make("button", { className: "note", ariaPressed: "false" }, note.text);
    button.onclick = () => {
      document.querySelectorAll(".note").forEach((other) => (other.ariaPressed = String(other === button)));
      visit(note);
    };
    return button;
  };
  return sections.flatMap(({ title, notes }) => [make("h2", {}, title), ...notes.map(row)]);
}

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

/** Whether a key is meant for the viewer, and not for the browser or a field. @param {KeyboardEvent} event */
export const isShortcut = ({ ctrlKey, metaKey, altKey, target }) =>
  !(ctrlKey || metaKey || altKey || (target instanceof HTMLInputElement && target.type === "number"));

/** Shows a message over the level, or with `null` takes it away. @param {string | null} text */
export function warn(text) {
  Object.assign(find("alert"), { textContent: text, hidden: !text, onclick: () => warn(null) });
}
