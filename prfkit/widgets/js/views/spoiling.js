// One classifier's matrix against the truth, beside its matrix against spoiled labels.

import { h } from "../dom.js";
import { metricsLine, rowsOf } from "../numbers.js";
import { matrix, metrics } from "../parts.js";

/**
 * @typedef {object} Data
 * @property {string[]} names
 * @property {import("../parts.js").Layout} layout
 * @property {import("../numbers.js").Columns[][]} counts By accuracy, then by prevalence.
 */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { names, layout, counts } = scene.data;
  const rows = rowsOf(counts[scene.position("right")][scene.position("positive")]);
  const both = [rows[0], rows[scene.position("wrong")]];
  const sides = both.map((each, n) =>
    h(
      "div.stack.rest",
      {},
      h("b", {}, names[n]),
      matrix(scene, each, layout),
      metrics(scene, each),
    ),
  );
  return {
    picture: h("div.columns", {}, sides),
    says: both.map((each, n) => `${names[n]}: ${metricsLine(scene, each)}`),
  };
}
