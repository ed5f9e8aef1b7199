// Each test set is a dot: above the middle A won it, and below B did.

import { chart, key, look, trace } from "../chart.js";
import { h } from "../dom.js";
import { fill } from "../numbers.js";

/** @typedef {{right: number[][][][], reach: number}} Data By size, gap, model and test set. */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { right, reach } = scene.data;
  const { words } = scene;
  const { draws, size, gap } = scene.values;
  const [a, b] = right[scene.position("size")][scene.position("gap")];
  const leads = a.slice(0, draws).map((count, n) => (100 * (count - b[n])) / size);
  const height = (/** @type {number} */ lead) => 0.5 + lead / (2 * reach);
  /** @param {number} lead */
  const rule = (lead) => [0, 1].map((across) => [across, height(lead)]);
  /** @type {import("../chart.js").Axes} */
  const axes = {
    name: scene.title,
    width: scene.width,
    height: 300,
    across: words.across,
    up: words.up,
    xTicks: [0, 0.25, 0.5, 0.75, 1].map((at) => [at, String(at * a.length)]),
    yTicks: [-20, -10, 0, 10, 20].map((lead) => [height(lead), String(lead)]),
    drag: ["draws", (across) => across * a.length - 1],
  };
  const dots = chart(scene, axes, (scales) => [
    h("path.baseline", { d: trace(scales, rule(0)) }),
    h("path.line", { d: trace(scales, rule(gap)), ...look(0) }),
    leads.map((lead, n) =>
      h("circle.mark", {
        cx: scales.x((n + 1) / a.length),
        cy: scales.y(height(lead)),
        r: n === draws - 1 ? 6 : 3.5,
        style: lead ? look(lead > 0 ? 0 : 1).style : "--ink: var(--faint)",
      }),
    ),
  ]);
  const won = (/** @type {number} */ sign) => leads.filter((x) => Math.sign(x) === sign).length;
  const says = [
    fill(words.last, { n: draws, a: a[draws - 1], b: b[draws - 1] }),
    fill(words.tally, { a: won(1), b: won(-1), ties: won(0) }),
  ];
  const another = {
    type: "button",
    "aria-disabled": draws === a.length,
    onclick: () => scene.set({ draws: Math.min(a.length, draws + 1) }),
  };
  return {
    picture: [
      dots,
      h("div.legend", {}, key(0, words.truth), key("baseline", words.level)),
      h(
        "div.columns",
        {},
        h("div.buttons", {}, h("button.primary", another, words.draw)),
        h("div.stack", {}, h("span", {}, says[0]), h("b", {}, says[1])),
      ),
    ],
    says,
  };
}
