// One class against the rest: the nine boxes take the four outcomes' colours, and add up to them.

import { h } from "../dom.js";
import { countsLine, number } from "../numbers.js";
import { bar, icon, matrix } from "../parts.js";

/**
 * @typedef {object} Data
 * @property {{counts: number[][], folded: import("../numbers.js").Counts[], averages: number[]}[]} states
 * @property {string[]} names
 * @property {string[]} titles Of the averages.
 * @property {import("../numbers.js").Cell[][]} outcomes By the truth, then by the call.
 * @property {import("../parts.js").Layout} layout
 */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { states, names, titles, outcomes, layout } = scene.data;
  const { counts, folded, averages } = states[scene.position("hard")];
  const { positive } = scene.values;
  const pick = (/** @type {number} */ n) => ({
    type: "button",
    class: n === positive && "primary",
    "aria-pressed": n === positive,
    onclick: () => scene.set({ positive: n }),
  });
  const head = [
    h("small", { role: "columnheader" }, scene.words.corner),
    names.map((name) => h("small", { role: "columnheader" }, name)),
  ];
  const rows = counts.map((row, truth) => [
    h("div", { role: "rowheader" }, h("button", pick(truth), names[truth])),
    row.map((count, call) => {
      const cell = outcomes[Number(truth === positive)][Number(call === positive)];
      return h(
        "div.cell",
        { role: "cell", class: cell, title: scene.words[cell] },
        h("b", {}, icon(cell), ` ${count}`),
      );
    }),
  ]);
  const lines = [head, ...rows].map((row) => h("div", { role: "row" }, row));
  const all = h(
    "div.matrix",
    { role: "table", style: "grid-template-columns: auto repeat(3, 1fr); flex-basis: 300px" },
    lines,
  );
  const cards = averages.map((value, n) =>
    h(
      "div.card",
      {},
      h("span.spread", {}, `${titles[n]} `, h("b", {}, number(scene, value))),
      bar(value, `line${n}`),
    ),
  );
  return {
    picture: [
      h("div.columns", {}, all, matrix(scene, folded[positive], layout)),
      h("div.metrics", {}, cards),
    ],
    says: [
      `${names[positive]}: ${countsLine(folded[positive])}`,
      averages.map((value, n) => `${titles[n]} ${number(scene, value)}`).join(" · "),
    ],
  };
}
