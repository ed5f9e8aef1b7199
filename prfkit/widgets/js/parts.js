// The outcomes' marks, the matrix, and metrics that light up their cells.

import { h } from "./dom.js";
import { amount, measure, number, sum } from "./numbers.js";

/** @typedef {import("./numbers.js").Cell} Cell */
/** @typedef {import("./numbers.js").Counts} Counts */
/** @typedef {import("./numbers.js").Share} Share */
/** @typedef {import("./mount.js").Scene} Scene */
/** @typedef {import("./dom.js").Content} Content */
/** @typedef {{cells: Cell[][], down: string[], across: string[]}} Layout */

export const EGG = "M0-1C.42-1 .78-.3.78.2A.78.8 0 0 1-.78.2C-.78-.3-.42-1 0-1Z";

/**
 * The path of an outcome's shape, as in the still figures.
 * @param {Cell} cell @param {number} x @param {number} y @param {number} r
 */
export function markPath(cell, x, y, r) {
  const [far, near] = [1.2 * r, 0.85 * r];
  return {
    tp: `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
    fp: `M${x} ${y - far}l${far} ${far + r}h${-2 * far}z`,
    fn: `M${x} ${y - far}l${far} ${far}l${-far} ${far}l${-far} ${-far}z`,
    tn: `M${x - near} ${y - near}h${2 * near}v${2 * near}h${-2 * near}z`,
  }[cell];
}

/** @param {Cell} cell @param {number} size */
export function icon(cell, size = 14) {
  const box = { width: size, height: size, viewBox: "-5 -5 10 10", "aria-hidden": true };
  return h("svg.icon", box, h(`path.mark.${cell}`, { d: markPath(cell, 0, 0, 4) }));
}

/**
 * The classes of anything that stands for a cell: is it above the lit metric's line, or below?
 * @param {Scene} scene @param {Cell} cell
 */
export function classesOf({ lit }, cell) {
  if (!lit) return cell;
  if (lit.above.includes(cell)) return `${cell} above below`;
  return `${cell} ${lit.below.includes(cell) ? "below" : "aside"}`;
}

/**
 * @param {Scene} scene @param {Counts} counts @param {Layout} layout
 * @param {(cell: Cell) => Content} extra
 */
export function matrix(scene, counts, { cells, down, across }, extra = () => false) {
  /** @param {Cell} cell */
  const box = (cell) => {
    const count = amount(counts[cell]);
    return h(
      "div.cell",
      { role: "cell", class: classesOf(scene, cell), title: scene.words[cell] },
      h("span", {}, icon(cell), ` ${cell.toUpperCase()}`),
      h("b", { class: count.length > 5 && "long" }, count),
      extra(cell),
    );
  };
  const headings = ["", ...across].map((text) => h("small", { role: "columnheader" }, text));
  const rows = cells.map((row, n) => [h("small", { role: "rowheader" }, down[n]), row.map(box)]);
  const lines = [headings, ...rows].map((row) => h("div", { role: "row" }, row));
  return h("div.matrix", { role: "table" }, lines);
}

/** @param {number} value From 0 to 1. @param {string} ink The name of a colour. */
export function bar(value, ink = "faint") {
  const style = `width: ${100 * (value || 0)}%; --ink: var(--${ink})`;
  return h("span.bar", {}, h("span", { style }));
}

/**
 * A button that lights a metric's cells while it is pointed at, and keeps them lit if pressed.
 * @param {Scene} scene @param {Share} share @param {Content} content
 */
export function pointer(scene, share, content) {
  const leave = () => scene.light({ pointed: undefined });
  const props = {
    type: "button",
    class: scene.lit === share && "lit",
    "aria-pressed": scene.pinned === share,
    onpointerenter: () => scene.light({ pointed: share }),
    onfocus: () => scene.light({ pointed: share }),
    onpointerleave: leave,
    onblur: leave,
    onclick: () =>
      scene.light({ pinned: scene.pinned === share ? undefined : share, pointed: undefined }),
  };
  return h("button.metric", props, content);
}

/** @param {string} top @param {string} bottom */
function fraction(top, bottom) {
  const line = h("span.spoken", {}, " / ");
  return h("span.fraction", {}, h("span", {}, top), line, h("span", {}, bottom));
}

/** @param {Share} share */
export function formula({ above, below }) {
  return fraction(above.join("+").toUpperCase(), below.join("+").toUpperCase());
}

/**
 * Each of the scene's metrics, worked out.
 * @param {Scene} scene @param {Counts} counts @param {string[]} inks
 */
export function metrics(scene, counts, inks = []) {
  const buttons = scene.shares.map((share, n) => {
    const value = measure(share, counts);
    const worked = fraction(amount(sum(counts, share.above)), amount(sum(counts, share.below)));
    return pointer(scene, share, [
      h("span.spread", {}, `${share.title} `, h("b", {}, number(scene, value))),
      bar(value, inks[n]),
      h("small.working", {}, formula(share), " = ", worked),
    ]);
  });
  return h("div.metrics", {}, buttons);
}
