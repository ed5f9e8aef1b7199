// Bending the scores moves the calibration diagram, and leaves the ROC curve where it is.

import { chart, look, star, trace } from "../chart.js";
import { h } from "../dom.js";

/** @typedef {{bins: number[][], roc: number[][], star: number[], measures: string[][]}} State */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {State} */
  const state = scene.data.states[scene.position("power")];
  const { words } = scene;
  const width = Math.min(330, (scene.width - 17) / 2);
  /** @param {string} across @param {string} up @param {Parameters<typeof chart>[2]} draw */
  const square = (across, up, draw) =>
    chart(
      scene,
      { name: `${up}, ${across}`, width, height: Math.max(width, 200), across, up },
      (scales) => [
        h("path.baseline", {
          d: trace(
            scales,
            [0, 1].map((at) => [at, at]),
          ),
        }),
        draw(scales),
      ],
    );
  const diagram = square(words.said, words.happened, (scales) => [
    h("path.line", { d: trace(scales, state.bins), ...look(0) }),
    state.bins.map(([x, y]) =>
      h("circle.mark", { cx: scales.x(x), cy: scales.y(y), r: 4, style: look(0).style }),
    ),
  ]);
  const roc = square(words.alarms, words.recall, (scales) => [
    h("path.line", { d: trace(scales, [[0, 0], ...state.roc]), ...look(0) }),
    star(scales, state.star),
  ]);
  const cards = state.measures.map(([name, value]) =>
    h("div.card", {}, h("span.spread", {}, `${name} `, h("b", {}, value))),
  );
  return {
    picture: [
      h("div.columns", {}, diagram, roc),
      h("div.metrics", {}, cards),
      h("small", {}, words.star),
    ],
    says: [state.measures.map((pair) => pair.join(" ")).join(" · ")],
  };
}
