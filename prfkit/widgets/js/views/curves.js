// The ROC and precision–recall curves, under threshold, separation and prevalence.

import { chart, key, look, nearest, star, trace } from "../chart.js";
import { h } from "../dom.js";
import { byCell, countsLine, fill, measure, metricsLine } from "../numbers.js";
import { classesOf, matrix, metrics } from "../parts.js";

/** @typedef {import("../numbers.js").Counts} Counts */
/** @typedef {import("../numbers.js").Cell} Cell */
/** @typedef {import("../mount.js").Scene} Scene */
/**
 * @typedef {object} Data
 * @property {{tp: number[], fp: number[], auc: string, ap: string[]}[]} models By separation.
 * @property {number} size Of each class, before the negatives are copied.
 * @property {{copies: number, prevalence: number}[]} crowds By prevalence.
 * @property {import("../parts.js").Layout} layout
 */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { models, size, crowds, layout } = scene.data;
  const { words, shares } = scene;
  const model = models[scene.position("separation")];
  const { copies, prevalence } = crowds[scene.position("one_in")];
  const rows = model.tp.map((tp, n) => {
    const fp = model.fp[n];
    return { tp, fp: fp * copies, fn: size - tp, tn: (size - fp) * copies };
  });
  const position = scene.position("threshold");
  const counts = rows[position];
  const [recall, falsePositiveRate, precision] = shares;
  const areas = [`AUC ${model.auc}`, `AP ${model.ap[scene.position("one_in")]}`];
  const perRow = scene.width >= 760 ? 3 : scene.width >= 440 ? 2 : 1;
  const width = Math.min(300, Math.floor((scene.width - 16 * (perRow - 1)) / perRow));

  const height = perRow === 1 ? 190 : width - 10; // on a phone, both stay near the sliders

  /** @param {number} n @param {string} name @param {typeof shares} rates @param {number[][]} base */
  const panel = (n, name, rates, base) => {
    const points = rows.map((row) => rates.map((share) => measure(share, row))).reverse();
    const defined = points.filter((point) => !Number.isNaN(point[1]));
    const [across, up] = rates.map((share) => share.title);
    /** @type {import("../chart.js").Axes["drag"]} */
    const drag = ["threshold", (x, y) => rows.length - 1 - nearest(points, x, y)];
    const picture = chart(scene, { name, width, height, across, up, drag }, (scales) => {
      const d = trace(scales, [[0, n ? defined[0][1] : 0], ...defined], n === 1);
      return [
        h("path.area", { d: `${d}V${scales.y(0)}H${scales.x(0)}z`, style: look(0).style }),
        h("path.baseline", { d: trace(scales, base) }),
        h("path.line", { d, ...look(0) }),
        star(scales, points[rows.length - 1 - position]),
      ];
    });
    const legend = h("small.legend", {}, key("baseline", words.baseline));
    const heading = h("span.spread.heading", {}, `${name} `, h("b", {}, areas[n]));
    return h("div", { style: `width: ${width}px` }, heading, picture, legend);
  };
  const roc = panel(
    0,
    words.roc,
    [falsePositiveRate, recall],
    [
      [0, 0],
      [1, 1],
    ],
  );
  const pr = panel(
    1,
    words.pr,
    [recall, precision],
    [
      [0, prevalence],
      [1, prevalence],
    ],
  );
  const rest = [histogram(scene, rows, width), matrix(scene, counts, layout)];
  return {
    picture: [
      h("div.columns", {}, roc, pr, h("div.stack.rest", { class: perRow === 2 && "across" }, rest)),
      metrics(scene, counts),
    ],
    says: [
      areas.join(" · "),
      fill(words.star, { rates: metricsLine(scene, counts) }),
      countsLine(counts),
    ],
  };
}

/**
 * The scores of the positives above a line, and of the negatives below it, on one scale.
 * @param {Scene} scene @param {Counts[]} rows @param {number} width
 */
function histogram(scene, rows, width) {
  const [steps, position, BIN] = [rows.length - 1, scene.position("threshold"), 5];
  const bins = Array.from({ length: steps }, (_, n) => {
    const start = n - (n % BIN);
    return byCell((cell) => rows[start][cell] - rows[start + BIN][cell]);
  });
  const tallest = Math.max(...bins.flatMap(({ tp, fp }) => [tp, fp]));
  /** @type {import("../chart.js").Axes} */
  const axes = {
    name: scene.words.score,
    across: scene.words.score,
    width,
    height: 124,
    left: 14,
    yTicks: [],
    drag: ["threshold", (x) => x * steps],
  };
  return chart(scene, axes, (scales) => {
    /** @param {Cell} cell @param {Cell} kind @param {number} from @param {number} to */
    const part = (cell, kind, from, to) => {
      const way = (kind === "tp" ? 0.5 : -0.5) / tallest;
      const tops = bins.map((bin, n) => [(n + 1) / steps, 0.5 + way * bin[kind]]).slice(from, to);
      const d = trace(scales, [[from / steps, 0.5], ...tops, [to / steps, 0.5]], true);
      return h("path.mark", { class: classesOf(scene, cell), d });
    };
    return [
      part("fn", "tp", 0, position),
      part("tp", "tp", position, steps),
      part("tn", "fp", 0, position),
      part("fp", "fp", position, steps),
      h("path.cut.thick", { d: `M${scales.x(position / steps)} ${scales.y(0)}V${scales.y(1)}` }),
    ];
  });
}
