// β bends the lines of equal F, and changes which classifier wins.

import { chart, key, look, star, trace } from "../chart.js";
import { h } from "../dom.js";
import { number } from "../numbers.js";
import { bar } from "../parts.js";

/**
 * @typedef {object} State
 * @property {number[][][]} lines The guides', then each case's, as points in thousandths.
 * @property {(number | null)[]} scores
 * @property {boolean[]} wins
 * @property {string[]} says The scores, then the verdict.
 */
/**
 * @typedef {object} Data
 * @property {State[]} states
 * @property {number[]} levels Of the guides.
 * @property {{name: string, point: (number | null)[], rates: string}[]} cases
 */

const CROSSES = [
  "M-3-8h6v5h5v6H3v5h-6V3h-5v-6h5z",
  "M0-4l4-4 4 4-4 4 4 4-4 4-4-4-4 4-4-4 4-4-4-4 4-4z",
  undefined,
];

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { states, levels, cases } = scene.data;
  const { lines, scores, wins, says } = states[scene.position("beta")];
  const { words } = scene;
  const width = Math.min(400, scene.width < 540 ? scene.width : scene.width - 250);
  const axes = { name: words.guides, width, height: width - 10, across: words.recall };
  const plane = chart(scene, { ...axes, up: words.precision }, (scales) => [
    lines.map((line, n) => {
      const d = trace(
        scales,
        line.map((point) => point.map((at) => at / 1000)),
      );
      const isGuide = n < levels.length;
      return h(
        "path.glide",
        isGuide ? { class: "guide", d } : { class: "line", d, ...look(n - levels.length) },
      );
    }),
    levels.map((at) =>
      h("text.tick.start", { x: scales.x(at) + 3, y: scales.y(at) - 4 }, String(at)),
    ),
    cases.map(({ point }, n) =>
      star(
        scales,
        point.map((at) => at ?? NaN),
        n,
        CROSSES[n % 3],
      ),
    ),
  ]);
  const cards = cases.map(({ name, rates }, n) => {
    const score = scores[n] ?? NaN;
    return h(
      "div.card",
      { class: wins[n] && "winner" },
      h("span.spread", {}, key(n, name), h("b", {}, `Fβ = ${number(scene, score)}`)),
      bar(score, `line${n % 6}`),
      h("small", {}, rates),
    );
  });
  const verdict = h("b.verdict", {}, says[1]);
  const legend = h("small", {}, key("guide", words.guides));
  return {
    picture: h("div.columns", {}, plane, h("div.stack.rest", {}, verdict, cards, legend)),
    says,
  };
}
