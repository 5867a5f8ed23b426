// What lies under the pointer.

/** @import { Sketch } from "#sketch" */
/** @import { Outline, Point } from "#types" */
import { triangles } from "#sketch";
import { add, cross, dot, subtract } from "#vector";

/**
 * The first point below `cut` at which a ray meets the front of a solid face.
 * @type {(sketch: Sketch, ray: { from: Point, way: Point }, cut: number) => Point | null}
 */
export function firstHit(sketch, { from, way }, cut) {
  const start = subtract(from, sketch.origin);
  let nearest = Infinity;
  for (const [first, second, third] of triangles(sketch)) {
    const [side, base] = [subtract(second, first), subtract(third, first)];
    const normal = cross(side, base);
    const facing = -dot(way, normal);
    if (facing <= 0) continue;
    const offset = subtract(start, first);
    const sweep = cross(offset, way);
    const [u, v, range] = [dot(base, sweep) / facing, -dot(side, sweep) / facing, dot(offset, normal) / facing];
    if (u >= 0 && v >= 0 && u + v <= 1 && range > 0 && from[2] + way[2] * range <= cut) {
      nearest = Math.min(nearest, range);
    }
  }
  return nearest < Infinity ? add(from, way, nearest) : null;
}

/** @type {(volume: Outline, point: Point) => boolean} */
export function holds({ planes }, point) {
  for (let plane = 0; plane < planes.length; plane += 4) {
    if (dot(planes.slice(plane, plane + 3), point) > planes[plane + 3]) return false;
  }
  return true;
}
