// One test on a crowd, beside the two baselines, as the disease grows rare.

import { h } from "../dom.js";
import { countsLine, measure, metricsLine, number } from "../numbers.js";
import { bar, classesOf, formula, markPath, matrix, pointer } from "../parts.js";

/**
 * @typedef {object} State
 * @property {string} who
 * @property {import("../numbers.js").Counts[]} matrices The test's, then the baselines'.
 * @property {[import("../numbers.js").Cell, number, number][]} marks From which, up to which.
 */
/** @typedef {{states: State[], names: string[], layout: import("../parts.js").Layout}} Data */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { states, names, layout } = scene.data;
  const { who, matrices, marks } = states[scene.position("one_in")];
  const across = scene.width < 420 ? 40 : 50;
  const people = marks.map(([cell, start, end]) => {
    const places = Array.from({ length: end - start }, (_, n) => start + n);
    const d = places.map((n) => markPath(cell, (n % across) * 10, Math.floor(n / across) * 10, 4));
    return h("path.mark", { class: classesOf(scene, cell), d: d.join("") });
  });
  const viewBox = `-5 -5 ${across * 10} ${10000 / across}`;
  const crowd = h("svg.crowd", { viewBox, role: "img", "aria-label": scene.words.crowd }, people);

  const headings = scene.shares.map((share) =>
    pointer(scene, share, [
      share.title,
      scene.width > 700 && h("small.working", {}, formula(share)),
    ]),
  );
  const rows = matrices.map((counts, n) => [
    h("span.name", {}, names[n]),
    scene.shares.map((share) => {
      const value = measure(share, counts);
      return h("span", {}, h("b", {}, number(scene, value)), bar(value, `line${n}`));
    }),
  ]);
  return {
    picture: [
      h(
        "div.columns",
        {},
        h("div.stack.wide", {}, crowd, h("small", {}, scene.words.crowd)),
        h("div.stack.rest", {}, h("b", {}, who), matrix(scene, matrices[0], layout)),
      ),
      h("div.comparison", { class: scene.width < 480 && "narrow" }, h("span.name"), headings, rows),
    ],
    says: [
      `${who} ${countsLine(matrices[0])}`,
      ...matrices.map((counts, n) => `${names[n]}: ${metricsLine(scene, counts)}`),
    ],
  };
}
