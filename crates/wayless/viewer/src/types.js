// What the program answers. Positions are in the map's units, turned so that z is up.

/** @typedef {number[]} Point */
/** @typedef {number | Point} End A place's index, or a position. */
/** @typedef {{ at: Point, size: number }} Obstacle A cube that stands on the floor at `at`. */
/** @typedef {{ symbol: string, colours: number[][], labels: string[] }} Key The labels stand before and after it. */

/**
 * Shapes, packed as `sketch.js` describes, in base 64.
 * @typedef {object} Packed
 * @property {Point} origin
 * @property {string} solid
 * @property {string} glass
 * @property {string} lines
 * @property {string} trails
 * @property {string} marks
 * @property {Key[]} legend
 */

/** @typedef {{ name: string, title: string, about: string, group: string, shown: boolean, changes: boolean, available: boolean }} Layer */

/**
 * @typedef {object} Agent
 * @property {Record<string, string>} values By the form's fields.
 * @property {Record<string, string[] | undefined>} choices Of those that are lists.
 * @property {string | null} fixed Why it cannot be changed.
 * @property {string | null} command
 */

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string} summary
 * @property {"y" | "z"} up
 * @property {[Point, Point]} bounds
 * @property {{ radius: number, height: number }} hull
 * @property {{ name: string, at: Point }[]} places
 * @property {Layer[]} layers
 * @property {boolean} volumes Whether the program can give them.
 * @property {boolean} corridors Whether it has the volumes already, so that a corridor takes no time.
 * @property {Agent} agent
 * @property {string[]} warnings
 * @property {boolean} recorded Whether the trips come from a file.
 * @property {End[] | null} stops In a file, the only ends that have routes.
 */

/** @typedef {{ revision: number, building: boolean, fault: string | null, warnings: string[] }} State */
/** @typedef {{ id: number, kind: string, planes: number[] }} Outline Four numbers a plane. */
/** @typedef {{ ending: string, seconds: number, path: Point[] }} Run The points are even in time. */

/**
 * @typedef {object} Volume
 * @property {string} title
 * @property {string} about
 * @property {{ kind: string, normal: string, distance: number }[]} bounds
 * @property {{ id: number, kind: string, walk: boolean }[]} neighbours
 * @property {Packed} sketch
 */

/** @typedef {{ kind: string, to: Point, seconds: string }} Leg */
/** @typedef {{ title: string, about: string, legs: Leg[], sketch: Packed, run: Run | null }} Route */
/** @typedef {{ text: string, at: Point, lit: Point[][] }} Note `lit` are lines round what it is about. */
/** @typedef {{ title: string, notes: Note[] }} Section */
/** @typedef {{ title: string, about: string, sections: Section[], sketch: Packed }} Findings */
/** @typedef {Findings & { runs: Run[] }} Trips */

/**
 * @typedef {object} Answers
 * @property {State} state
 * @property {null} agent
 * @property {Level} level
 * @property {Packed} layer
 * @property {Outline[]} volumes
 * @property {Volume} volume
 * @property {Route} route
 * @property {Findings} findings
 * @property {Trips} trips
 */

export {};
