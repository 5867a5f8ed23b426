// Where answers come from: the server, or the page itself when it is a file.

/** @import { Answers } from "#types" */

export const SILENCE = "The server does not answer. Run `wayless view` again, and this page goes on.";

const stored = readStored();

/** Whether a server stands behind the page. */
export const isLive = !stored;

/**
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {object} [details]
 * @returns {Promise<Answers[Kind]>}
 */
export async function ask(kind, details = {}) {
  const question = { ask: kind, ...details };
  if (stored) {
    const packed = stored.get(keyOf(question));
    if (!packed) throw new Error("This file has no room for that. `wayless view` on the map shows it.");
    const stream = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  }
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("/ask", { method: "POST", headers, body: JSON.stringify(question) }).catch(() => {
    throw new Error(SILENCE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Lets through only the answer to the last question, or its error: an earlier one may come later. */
export class Latest {
  #count = 0;

  /**
   * @template T
   * @param {Promise<T>} answer
   * @returns {Promise<T | null>}
   */
  async of(answer) {
    const own = ++this.#count;
    await Promise.allSettled([answer]);
    return own === this.#count ? answer : null;
  }

  cancel() {
    this.#count++;
  }
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function readStored() {
  const text = document.getElementById("answers")?.textContent;
  if (!text) return null;
  /** @type {[object, string][]} */
  const pairs = JSON.parse(text);
  return new Map(pairs.map(([question, answer]) => [keyOf(question), answer]));
}

/** @param {object} question */
function keyOf(question) {
  return JSON.stringify(Object.entries(question).sort(([a], [b]) => (a < b ? -1 : 1)));
}
