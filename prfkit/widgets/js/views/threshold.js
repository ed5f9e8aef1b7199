// One threshold moves the examples into their cells, and a star along each curve.

import { chart, key, look, star, trace, upright } from "../chart.js";
import { h } from "../dom.js";
import { amount, countsLine, measure, metricsLine, rowsOf } from "../numbers.js";
import { classesOf, EGG, markPath, matrix, metrics } from "../parts.js";

/** @typedef {import("../numbers.js").Cell} Cell */
/** @typedef {import("../mount.js").Scene} Scene */
/**
 * @typedef {object} Side The positives, or the negatives.
 * @property {string} name
 * @property {Cell} flagged
 * @property {Cell} cleared
 * @property {number[]} examples For each, the slider's last position at which it is flagged.
 */
/**
 * @typedef {object} Data
 * @property {import("../numbers.js").Columns} columns
 * @property {import("../chart.js").Ticks} ticks
 * @property {Side[]} sides
 * @property {boolean} eggs
 * @property {import("../parts.js").Layout} layout
 */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { columns, ticks, layout } = scene.data;
  const rows = rowsOf(columns);
  const steps = Math.max(1, rows.length - 1);
  const counts = rows[scene.position("threshold")];
  const at = scene.position("threshold") / steps;
  const { label } = scene.sliders.threshold;
  const isWide = scene.width >= 740;
  /** @type {import("../chart.js").Axes} */
  const axes = {
    name: scene.words.curves,
    width: isWide ? scene.width - 490 : scene.width,
    height: 160,
    left: 34,
    across: label,
    xTicks: ticks,
    drag: ["threshold", (x) => x * steps],
  };
  const curves = chart(scene, axes, (scales) => [
    scene.shares.map((share, n) => {
      const points = rows.map((row, position) => [position / steps, measure(share, row)]);
      const aside = scene.lit && scene.lit !== share && "aside";
      return h("path.line", { d: trace(scales, points, true), class: aside, ...look(n) });
    }),
    h("path.cut", { d: `M${scales.x(at)} ${scales.y(0)}V${scales.y(1)}` }),
    scene.shares.map((share, n) => star(scales, [at, measure(share, counts)], n)),
  ]);
  const legend = h(
    "small.legend",
    {},
    scene.shares.map((share, n) => key(n, share.title)),
  );
  const line = { ...axes, name: scene.words.examples, across: scene.words.score };
  return {
    picture: [
      scoreLine(
        scene,
        { ...line, width: scene.width, height: scene.width < 620 ? 290 : 226, yTicks: [] },
        counts,
        steps,
      ),
      h(
        "div.columns",
        { class: isWide && "three" },
        matrix(scene, counts, layout),
        metrics(scene, counts, ["line0", "line1"]),
        h("div", {}, legend, curves),
      ),
    ],
    says: [
      `${label} ${scene.text("threshold")} · ${countsLine(counts)} · ${metricsLine(scene, counts)}`,
    ],
  };
}

/** For each egg in turn, the lowest level at which it touches no other. @param {number[]} places @param {number} size */
function stacked(places, size) {
  /** @type {number[]} The last place on each level. */
  const ends = [];
  return places.map((place) => {
    const free = ends.findIndex((end) => Math.abs(place - end) >= 1.55 * size);
    const level = free < 0 ? ends.length : free;
    ends[level] = place;
    return level;
  });
}

/**
 * The threshold and the line between the classes cut the picture into the four cells.
 * @param {Scene} scene @param {import("../chart.js").Axes} axes
 * @param {import("../numbers.js").Counts} counts @param {number} steps
 */
function scoreLine(scene, axes, counts, steps) {
  /** @type {Data} */
  const { sides, eggs } = scene.data;
  const position = scene.position("threshold");
  return chart(scene, axes, ({ x, y }) => {
    const [cut, half] = [x(position / steps), y(0.5) - y(1)];
    // Halfway to the next position, so that no example sits on the threshold.
    const places = sides.map(({ examples }) => examples.map((last) => x((last + 0.5) / steps)));
    const room = half - (scene.width < 620 ? 24 : 4); // on a phone, clear of the counts
    const height = (/** @type {number} */ size) =>
      2 * size * (1 + Math.max(...places.flatMap((side) => stacked(side, size))));
    const size = [8, 7, 6, 5, 4].find((each) => height(each) <= room) ?? 4;
    const rise = 2 * size * Math.min(1, room / height(size)); // only many ties still overlap
    const halves = sides.map(({ name, flagged, cleared, examples }, n) => {
      const [way, top] = n === 0 ? [-1, y(1)] : [1, y(0.5)];
      /** @param {Cell} cell @param {number} from @param {number} to */
      const region = (cell, from, to) => {
        const box = { x: from, y: top, width: to - from, height: half };
        return h("rect.region", { class: classesOf(scene, cell), ...box });
      };
      /** @param {Cell} cell @param {string} anchor @param {number} from */
      const caption = (cell, anchor, from) => {
        const place = { x: from, y: y(0.5) + way * (half - 12) + 5 };
        const props = { ...place, class: scene.lit?.above.includes(cell) && "above" };
        return h(`text.count.${anchor}`, props, `${cell.toUpperCase()} ${amount(counts[cell])}`);
      };
      const levels = stacked(places[n], size);
      const marks = examples.map((last, i) => {
        const cell = position <= last ? flagged : cleared;
        const up = y(0.5) + way * (size + 2 + levels[i] * rise);
        return h(
          "g",
          {
            class: classesOf(scene, cell),
            transform: `translate(${places[n][i]} ${up}) scale(${size})`,
          },
          eggs && h("path.shell", { d: EGG }),
          h("path.mark.pop", {
            key: cell,
            d: markPath(cell, 0, eggs ? 0.15 : 0, eggs ? 0.47 : 0.6),
          }),
        );
      });
      return [
        region(cleared, x(0), cut),
        region(flagged, cut, x(1)),
        upright(22, top + half / 2, name),
        marks,
        caption(cleared, "start", x(0) + 6),
        caption(flagged, "end", x(1) - 6),
      ];
    });
    return [
      halves,
      h("path.cut.thick", { d: `M${cut} ${y(0)}V${y(1)}` }),
      h("rect.handle", { x: cut - 14, y: 1, width: 28, height: 18, rx: 9 }),
      h("path.arrows", { d: `M${cut - 3} 5.5v9l-6-4.5zm6 0v9l6-4.5z` }),
    ];
  });
}
