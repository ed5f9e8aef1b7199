// The two costs move the cost curve and its lowest point.

import { chart, key, look, star, trace } from "../chart.js";
import { h } from "../dom.js";
import { amount, countsLine, fill, rowsOf } from "../numbers.js";
import { matrix } from "../parts.js";

/** @typedef {import("../numbers.js").Counts} Counts */
/** @typedef {import("../numbers.js").Columns} Columns */
/**
 * @typedef {object} Data
 * @property {Record<string, import("../numbers.js").Cell>} priced The cell that each slider prices.
 * @property {Columns & {at: number[]}} line
 * @property {Columns & {at: number[], labels: string[]}} best Each threshold that is ever cheapest.
 * @property {number[][]} cheapest Which of those, by the positions of the two sliders.
 * @property {Columns} columns
 * @property {Counts[]} baselines
 * @property {import("../chart.js").Ticks} ticks
 * @property {import("../parts.js").Layout} layout
 */

const TOP = 1.5; // relative to the baseline, one scale fits every pair of costs

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { priced, line, best, cheapest, columns, baselines, ticks, layout } = scene.data;
  const { words, values } = scene;
  const prices = Object.entries(priced);
  /** @param {Counts} counts */
  const cost = (counts) =>
    prices.reduce((total, [name, cell]) => total + values[name] * counts[cell], 0);
  const noSkill = Math.min(...baselines.map(cost));
  const height = (/** @type {Counts} */ counts) => cost(counts) / (noSkill || 1) / TOP;
  const chosen = cheapest[scene.position("fp_cost")][scene.position("fn_cost")];
  const counts = rowsOf(best)[chosen];
  const steps = Math.max(1, columns.tp.length - 1);
  const [tried, triedAt] = [
    rowsOf(columns)[scene.position("threshold")],
    scene.position("threshold") / steps,
  ];

  /** @type {import("../chart.js").Axes} */
  const axes = {
    name: words.relative,
    width: scene.width < 560 ? scene.width : Math.round(0.64 * scene.width - 50),
    height: scene.width < 420 ? 240 : 320,
    across: words.threshold,
    up: words.relative,
    xTicks: ticks,
    yTicks: [0, 0.5, 1, TOP].map((at) => [at / TOP, String(at)]),
    drag: ["threshold", (x) => x * steps],
  };
  const curve = chart(scene, axes, (scales) => {
    const { x, y } = scales;
    const points = rowsOf(line).map((row, n) => [line.at[n], height(row)]);
    const frame = {
      y: y(1),
      height: axes.height,
      viewBox: `0 ${y(1)} ${axes.width} ${axes.height}`,
    };
    return [
      h("path.baseline", { d: `M${x(0)} ${y(noSkill ? 1 / TOP : 0)}H${x(1)}` }),
      h("svg", frame, h("path.line", { d: trace(scales, points, true), ...look(0) })),
      h("path.cut", { d: `M${x(triedAt)} ${y(0)}V${y(1)}` }),
      height(tried) <= 1 && h("circle.handle", { cx: x(triedAt), cy: y(height(tried)), r: 6 }),
      star(scales, [best.at[chosen], height(counts)]),
    ];
  });

  /** @param {Counts} row */
  const working = (row) =>
    `${prices.map(([name, cell]) => `${values[name]} × ${amount(row[cell])} ${cell.toUpperCase()}`).join(" + ")} = ${amount(cost(row))}`;
  /** @param {string} title @param {string} where @param {Counts} row */
  const card = (title, where, row) =>
    h(
      "div.card",
      { class: row === counts && "winner" },
      h("small", {}, title),
      h("b", {}, where),
      working(row),
    );
  const where = `${words.threshold} ${scene.text("threshold")}`;
  const totals = fill(words.totals, { cost: amount(cost(counts)), base: amount(noSkill) });
  const legend = [
    key(0, words.classifier),
    key("baseline", `${words.baseline} (${amount(noSkill)})`),
  ];
  return {
    picture: h(
      "div.columns",
      {},
      h("div", { style: `width: ${axes.width}px` }, curve, h("small.legend", {}, legend)),
      h(
        "div.stack.rest",
        {},
        card(`★ ${words.cheapest}`, best.labels[chosen], counts),
        matrix(scene, counts, layout),
        card(`● ${words.yours}`, where, tried),
      ),
    ),
    says: [
      `${best.labels[chosen]} · ${totals}`,
      countsLine(counts),
      `${words.yours}: ${where} · ${working(tried)}`,
    ],
  };
}
