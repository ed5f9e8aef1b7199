// Two clinics, each with its own threshold, and the gap between them in each of three rates.

import { h } from "../dom.js";
import { measure, metricsLine, number, rowsOf } from "../numbers.js";
import { bar, formula } from "../parts.js";

/** @typedef {{names: string[], counts: import("../numbers.js").Columns[]}} Data */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { names, counts } = scene.data;
  const matrices = ["town", "village"].map(
    (slider, n) => rowsOf(counts[n])[scene.position(slider)],
  );
  const cards = scene.shares.map((share) => {
    const values = matrices.map((each) => measure(share, each));
    const gap = Math.abs(values[0] - values[1]);
    /** @param {string} name @param {number} value @param {string} ink */
    const row = (name, value, ink) => [
      h("span.spread", {}, `${name} `, h("b", {}, number(scene, value))),
      bar(value, ink),
    ];
    return h(
      "div.card",
      {},
      h("b", {}, share.title),
      h("small.working", {}, formula(share)),
      values.map((value, n) => row(names[n], value, `line${n}`)),
      row(scene.words.gap, Number(gap.toFixed(3)), "faint"),
    );
  });
  return {
    picture: h("div.metrics", {}, cards),
    says: matrices.map((each, n) => `${names[n]}: ${metricsLine(scene, each)}`),
  };
}
