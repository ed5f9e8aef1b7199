// Axes, lines and dragging. Views give positions from 0 to 1 along each axis.

import { h } from "./dom.js";

/** @typedef {import("./dom.js").Content} Content */
/** @typedef {import("./mount.js").Scene} Scene */
/** @typedef {[position: number, text: string][]} Ticks */
/** @typedef {{x: (at: number) => number, y: (at: number) => number}} Scales To pixels. */
/**
 * @typedef {object} Axes
 * @property {string} name For a screen reader.
 * @property {number} width
 * @property {number} height
 * @property {string} across
 * @property {string} [up]
 * @property {Ticks} [xTicks]
 * @property {Ticks} [yTicks]
 * @property {number} [left] The margin, in pixels.
 * @property {[slider: string, position: (x: number, y: number) => number]} [drag]
 */

/** @type {Ticks} */
const HALVES = [0, 0.5, 1].map((at) => [at, String(at)]);
const DASHES = ["none", "7 4", "9 3 2 3", "16 4", "8 2 2 2 2 2", "4 2"];
const STAR = "M0-10 2.9-4 9.5-3.1 4.8 1.5 5.9 8.1 0 5-5.9 8.1-4.8 1.5-9.5-3.1-2.9-4Z";

/** @param {Scene} scene @param {Axes} axes @param {(scales: Scales) => Content} draw */
export function chart(scene, axes, draw) {
  const { width, height, across, up, xTicks = HALVES, yTicks = HALVES, left = 46 } = axes;
  const [right, top, bottom] = [width - 14, 12, height - 38];
  const x = (/** @type {number} */ at) => left + at * (right - left);
  const y = (/** @type {number} */ at) => bottom + at * (top - bottom);
  const room = (right - left) / xTicks.length;
  const every = Math.ceil((8 * Math.max(...xTicks.map(([, text]) => text.length))) / room);
  const props = { width, height, role: "img", "aria-label": axes.name };
  return h(
    "svg.chart",
    { ...props, ...(axes.drag && dragging(scene, axes.drag, { x, y })) },
    xTicks.map(([at, text], n) => [
      h("path.grid", { d: `M${x(at)} ${top}V${bottom + 4}` }),
      n % every === 0 && h("text.tick", { x: x(at), y: bottom + 17 }, text),
    ]),
    yTicks.map(([at, text]) => [
      h("path.grid", { d: `M${left - 4} ${y(at)}H${right}` }),
      h("text.tick.end", { x: left - 8, y: y(at) + 4 }, text),
    ]),
    h("text", { x: x(0.5), y: height - 5 }, across),
    up && upright(11, y(0.5), up),
    draw({ x, y }),
  );
}

/** @param {number} x @param {number} y @param {string} text */
export function upright(x, y, text) {
  return h("text", { transform: `translate(${x} ${y}) rotate(-90)` }, text);
}

/** @param {Scene} scene @param {NonNullable<Axes["drag"]>} drag @param {Scales} scales */
function dragging(scene, [slider, position], { x, y }) {
  /** @typedef {PointerEvent & {currentTarget: Element}} Pointing */
  /** @param {Pointing} event */
  function follow({ currentTarget, pointerId, clientX, clientY }) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const box = currentTarget.getBoundingClientRect();
    const across = (clientX - box.left - x(0)) / (x(1) - x(0));
    scene.slide(slider, position(across, (clientY - box.top - y(0)) / (y(1) - y(0))));
  }
  return {
    class: "draggable",
    onpointerdown(/** @type {Pointing} */ event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") follow(event); // a finger may be about to scroll
    },
    onpointermove: follow,
    onpointerup: follow,
    onpointercancel: () => scene.release(),
    onclick: () => scene.release(slider),
  };
}

/**
 * The index of the point closest to (x, y). One with an undefined value is never closest.
 * @param {number[][]} points @param {number} x @param {number} y
 */
export function nearest(points, x, y) {
  const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
  return distances.indexOf(Math.min(...distances.filter((far) => !Number.isNaN(far))));
}

/**
 * A path through the points that are defined. With `steps`, each holds back to the one before.
 * @param {Scales} scales @param {number[][]} points
 */
export function trace({ x, y }, points, steps = false) {
  const defined = points.filter((point) => point.every(Number.isFinite));
  const pixels = defined.map(([across, up]) => [x(across).toFixed(1), y(up).toFixed(1)]);
  return pixels
    .map(([a, b], n) => (!n ? `M${a} ${b}` : steps ? `V${b}H${a}` : `L${a} ${b}`))
    .join("");
}

/** The colour and dashes of the nth line, as in the still figures. @param {number} n */
export function look(n) {
  const index = n % DASHES.length;
  return { style: `--ink: var(--line${index})`, "stroke-dasharray": DASHES[index] };
}

/** @param {Scales} scales @param {number[]} point @param {number} n Whose colour it has. */
export function star({ x, y }, [across, up], n = 0, d = STAR) {
  if (Number.isNaN(across + up)) return false;
  const transform = `translate(${x(across)} ${y(up)})`;
  return h("path.star", { d, style: look(n).style, transform });
}

/** A line's sample and its name, for a legend. @param {number | "baseline" | "guide"} kind */
export function key(kind, /** @type {string} */ name) {
  const line = typeof kind === "number" ? { class: "line", ...look(kind) } : { class: kind };
  const box = { width: 26, height: 10, "aria-hidden": true };
  return h("span", {}, h("svg.icon", box, h("path", { d: "M0 5H26", ...line })), ` ${name}`);
}
