// What the program answers. Positions are in the map's units, turned so that z is up.

/** @typedef {number[]} Point */
/** @typedef {number | Point} End A place's index, or a position. */
/** @typedef {{ at: Point, size: number }} Obstacle A cube that stands on the floor at `at`. */
/** @typedef {{ symbol: string, colour: number[], label: string }} Key */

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

/** @typedef {{ name: string, title: string, group: string, shown: boolean, changes: boolean, available: boolean }} Layer */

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
 * @property {boolean} recorded Whether the trips come from a file.
 * @property {End[] | null} stops In a file, the only ends that have routes.
 */

/** @typedef {{ revision: number, building: boolean, fault: string | null }} State */
/** @typedef {{ id: number, kind: string, planes: number[] }} Outline Four numbers a plane. */
/** @typedef {{ ending: string, seconds: number, path: Point[] }} Run The points are even in time. */

/**
 * @typedef {object} Volume
 * @property {string} title
 * @property {string} about
 * @property {string[][]} bounds
 * @property {{ id: number, kind: string, walk: boolean }[]} neighbours
 * @property {Packed} sketch
 */

/** @typedef {{ title: string, about: string, legs: string[][], sketch: Packed, run: Run | null }} Route */
/** @typedef {{ title: string, notes: { text: string, at: Point }[] }} Section */
/** @typedef {{ title: string, about: string, sections: Section[], sketch: Packed }} Findings */
/** @typedef {Findings & { runs: Run[] }} Trips */

/**
 * @typedef {object} Answers
 * @property {State} state
 * @property {Level} level
 * @property {Packed} layer
 * @property {Outline[]} volumes
 * @property {Volume} volume
 * @property {Route} route
 * @property {Findings} findings
 * @property {Trips} trips
 */

export {};
