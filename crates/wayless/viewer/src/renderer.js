// Draws sketches with WebGL 2.

/** @import { Camera } from "#camera" */
/** @import { Sketch } from "#sketch" */
/** @import { Point } from "#types" */
import { SHADERS } from "#shaders";
import { markFloors } from "#sketch";

/** @typedef {keyof typeof SHADERS} Shader */
/** @typedef {"solid" | "glass" | "lines" | "trails" | "marks"} Part */
/** @typedef {{ array: WebGLVertexArrayObject, buffers: WebGLBuffer[], count: number, shader: Shader }} Batch */
/** @typedef {{ origin: Point, batches: Map<Part, Batch> }} Model */

const BACKGROUND = [0x10 / 255, 0x14 / 255, 0x1c / 255];

/** @type {{ part: Part, pull: number, hidden?: number }[]} `hidden` is the opacity behind a face. */
const PASSES = [
  { part: "solid", pull: 0.03 },
  { part: "glass", pull: 0.06 },
  { part: "lines", pull: 0.1 },
  { part: "trails", pull: 0.4, hidden: 0.35 },
  { part: "marks", pull: 1, hidden: 0.3 },
];

export class Renderer {
  #gl;
  #canvas;
  /** @type {Map<string, Model>} */
  #models = new Map();
  /** @type {Map<Shader, WebGLProgram>} */
  #programs = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl) throw new Error("The viewer needs WebGL 2, which this browser lacks or has turned off.");
    this.#gl = gl;
    this.#canvas = canvas;
  }

  /**
   * Shows a sketch in place of the last one of that name.
   * @param {string} name
   * @param {Sketch | null} sketch
   * @param {boolean} [isRuled] Whether its solid faces are the backdrop, with a grid on them.
   */
  put(name, sketch, isRuled = false) {
    for (const batch of this.#models.get(name)?.batches.values() ?? []) {
      this.#gl.deleteVertexArray(batch.array);
      batch.buffers.forEach((buffer) => this.#gl.deleteBuffer(buffer));
    }
    this.#models.delete(name);
    if (!sketch) return;
    /** @type {Record<Part, Shader>} */
    const shaders = { solid: isRuled ? "ruled" : "plain", glass: "plain", lines: "line", trails: "line", marks: "mark" };
    const batches = new Map();
    if (isRuled) markFloors(sketch);
    for (const { part } of PASSES) {
      if (sketch[part]?.length) batches.set(part, this.#upload(sketch[part], shaders[part]));
    }
    this.#models.set(name, { origin: sketch.origin, batches });
  }

  /** @type {(camera: Camera, cut: number) => void} */
  draw(camera, cut) {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], 1);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    for (const { part, pull, hidden } of PASSES) {
      gl.depthMask(part === "solid");
      gl.enable(part === "solid" ? gl.CULL_FACE : gl.BLEND);
      gl.disable(part === "solid" ? gl.BLEND : gl.CULL_FACE);
      for (const { origin, batches } of this.#models.values()) {
        const batch = batches.get(part);
        if (!batch) continue;
        const set = this.#use(batch.shader, camera, origin);
        set("cut", Math.min(cut - origin[2], 1e30));
        set("pull", pull);
        if (hidden) {
          set("opacity", hidden);
          this.#drawBatch(batch, gl.GREATER);
        }
        set("opacity", 1);
        this.#drawBatch(batch, gl.LEQUAL);
      }
    }
  }

  /** @type {(batch: Batch, depthTest: number) => void} */
  #drawBatch({ array, count, shader }, depthTest) {
    const gl = this.#gl;
    gl.depthFunc(depthTest);
    gl.bindVertexArray(array);
    if (shader === "line") gl.drawElements(gl.TRIANGLES, count * 1.5, gl.UNSIGNED_INT, 0);
    else gl.drawArrays(shader === "mark" ? gl.POINTS : gl.TRIANGLES, 0, count);
  }

  /** @type {(shader: Shader, camera: Camera, origin: Point) => (name: string, value: number) => void} */
  #use(shader, camera, origin) {
    const [gl, program] = [this.#gl, this.#programs.get(shader) ?? this.#compile(shader)];
    const place = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniformMatrix4fv(place("view"), false, camera.viewMatrix(origin));
    gl.uniformMatrix4fv(place("projection"), false, camera.projection);
    gl.uniform2f(place("pixels"), gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform1f(place("dots"), gl.drawingBufferWidth / this.#canvas.clientWidth);
    gl.uniform1f(place("stature"), camera.stature);
    gl.uniform1f(place("near"), camera.near);
    gl.uniform1f(place("grid"), 2 ** Math.round(Math.log2(camera.stature)));
    return (name, value) => gl.uniform1f(place(name), value);
  }

  /** @param {Shader} shader */
  #compile(shader) {
    const [gl, { vertex, fragment }] = [this.#gl, SHADERS[shader]];
    const program = gl.createProgram();
    for (const [index, source] of [vertex, fragment].entries()) {
      const stage = /** @type {WebGLShader} */ (gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      gl.attachShader(program, stage);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
    this.#programs.set(shader, program);
    return program;
  }

  /** @type {(words: Uint32Array, shader: Shader) => Batch} */
  #upload(words, shader) {
    const [gl, { extra }] = [this.#gl, SHADERS[shader]];
    const { corners, indices } = shader === "line" ? ribbons(words) : { corners: words, indices: null };
    const [array, buffers, stride] = [gl.createVertexArray(), [gl.createBuffer(), gl.createBuffer()], 4 * (4 + extra)];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    if (indices) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[1]);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, stride, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, stride, 12);
    if (extra) gl.vertexAttribPointer(2, extra, gl.FLOAT, false, stride, 16);
    (extra ? [0, 1, 2] : [0, 1]).forEach((attribute) => gl.enableVertexAttribArray(attribute));
    return { array, buffers, count: corners.byteLength / stride, shader };
  }
}

/**
 * Each line as four corners, since WebGL's own lines are one pixel wide. Instancing would save the
 * copies, but crawls in a browser that has no graphics card.
 * @param {Uint32Array} lines
 */
function ribbons(lines) {
  const [corners, indices] = [new Uint32Array(4 * lines.length), new Uint32Array((6 * lines.length) / 8)];
  for (let line = 0; line < lines.length / 8; line++) {
    for (let corner = 0; corner < 4; corner++) {
      const [from, to, own] = [8 * line, 32 * line + 8 * corner, corner < 2 ? 0 : 4];
      for (let axis = 0; axis < 3; axis++) {
        corners[to + axis] = lines[from + own + axis];
        corners[to + 4 + axis] = lines[from + 4 - own + axis];
      }
      corners[to + 3] = lines[from + 3];
      corners[to + 7] = lines[from + 7] | (corner << 31);
    }
    indices.set([0, 1, 2, 0, 2, 3].map((corner) => 4 * line + corner), 6 * line);
  }
  return { corners, indices };
}
