// The programs for faces, lines and marks.

const HEAD = `#version 300 es
precision highp float;
`;

const VERTEX = `${HEAD}
uniform mat4 view, projection;
uniform vec2 pixels;
uniform float pull, stature, near, dots;
layout(location = 0) in vec3 at;
layout(location = 1) in vec4 colour;
out vec4 tint;
out vec3 position;

bool isFlat() {
  return projection[3][3] == 1.0;
}

// Nearer in depth alone, so that what lies on a face shows on it.
vec4 nearer(vec3 eye, float by) {
  return projection * vec4(isFlat() ? eye + vec3(0.0, 0.0, by) : eye * max(1.0 - by / length(eye), 0.5), 1.0);
}

vec4 project(vec3 eye) {
  return nearer(eye, pull * (stature + (isFlat() ? 0.0 : 0.004 * length(eye))));
}
`;

const FRAGMENT = `${HEAD}
uniform float cut, opacity, grid;
in vec4 tint;
in vec3 position;
out vec4 result;
`;

const FACE = `${VERTEX}
void main() {
  tint = colour;
  position = at;
  gl_Position = project((view * vec4(at, 1.0)).xyz);
}`;

// A generalised floor lies up to a step under the real one, which must not hide it.
const BACKDROP = `${VERTEX}
void main() {
  vec3 eye = (view * vec4(at, 1.0)).xyz;
  float steepness = abs(dot(isFlat() ? vec3(0.0, 0.0, 1.0) : normalize(eye), view[2].xyz));
  tint = vec4(colour.rgb, 1.0);
  position = at;
  gl_Position = nearer(eye, (colour.a - 1.0) * 0.36 * stature / max(steepness, 0.3));
}`;

const PLAIN = `${FRAGMENT}
void main() {
  if (position.z > cut) discard;
  result = vec4(tint.rgb, tint.a * opacity);
}`;

const RULED = `${FRAGMENT}
void main() {
  vec3 cells = position / grid, alongX = dFdx(cells), alongY = dFdy(cells);
  if (position.z > cut) discard;
  vec3 width = abs(alongX) + abs(alongY) + 1e-6, normal = abs(normalize(cross(alongX, alongY)));
  vec3 rule = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / width, 1.0);
  // None across the face's own axis, and none where they would crowd.
  rule *= step(normal, vec3(0.9)) * (1.0 - smoothstep(0.05, 0.3, width));
  result = vec4(tint.rgb * (1.0 + 0.16 * max(rule.x, max(rule.y, rule.z))), tint.a);
}`;

const LINE = `${VERTEX}
layout(location = 2) in vec4 other; // The other end, and a width whose sign picks the side.

vec3 ahead(vec3 end, vec3 far) {
  float limit = -2.0 * near;
  return end.z > limit && far.z < limit ? mix(end, far, (end.z - limit) / (end.z - far.z)) : end;
}

void main() {
  vec3 own = (view * vec4(at, 1.0)).xyz, far = (view * vec4(other.xyz, 1.0)).xyz;
  vec3 shown = ahead(own, far);
  vec4 from = project(shown), to = project(ahead(far, own));
  vec2 way = (to.xy / to.w - from.xy / from.w) * pixels;
  way /= max(length(way), 1e-6);
  tint = colour;
  position = mix(at, other.xyz, distance(shown, own) / max(distance(far, own), 1e-6));
  gl_Position = from + vec4(vec2(-way.y, way.x) * other.w * dots / pixels * from.w, 0.0, 0.0);
}`;

const MARK = `${VERTEX}
layout(location = 2) in float symbol;
flat out int shape;

void main() {
  tint = colour;
  position = at;
  shape = int(symbol);
  gl_Position = project((view * vec4(at, 1.0)).xyz);
  gl_PointSize = dots * (shape == 2 ? 10.0 : shape < 5 ? 16.0 : 22.0);
}`;

const SYMBOL = `${FRAGMENT}
flat in int shape;

// In the order of SYMBOLS. Negative inside.
float outside(vec2 p) {
  float ring = abs(length(p) - 0.6) - 0.13;
  if (shape == 3) return (abs(p.x) + abs(p.y)) * 0.7 - 0.45;
  if (shape == 4) return max(abs(p.x) * 0.87 - p.y * 0.5, p.y) - 0.36;
  if (shape == 5) return ring;
  if (shape == 6) return min(ring, length(p) - 0.24);
  return length(p) - 0.62;
}

void main() {
  vec2 p = gl_PointCoord * 2.0 - 1.0;
  float edge = outside(p), pixel = fwidth(p.x);
  float cover = clamp(1.6 - edge / pixel, 0.0, 1.0), fill = clamp(0.5 - edge / pixel, 0.0, 1.0);
  if (position.z > cut || cover == 0.0) discard;
  result = vec4(mix(vec3(0.06, 0.08, 0.11), tint.rgb, fill), tint.a * opacity * cover);
}`;

/** Each with the number of floats that follow a vertex's position and colour. */
export const SHADERS = {
  plain: { vertex: FACE, fragment: PLAIN, extra: 0 },
  ruled: { vertex: BACKDROP, fragment: RULED, extra: 0 },
  line: { vertex: LINE, fragment: PLAIN, extra: 4 },
  mark: { vertex: MARK, fragment: SYMBOL, extra: 1 },
};
