// Flip any prediction, and switch the matrix's layout.

import { h } from "../dom.js";
import { countsLine, fill, metricsLine, tally } from "../numbers.js";
import { classesOf, icon, matrix, metrics } from "../parts.js";

/**
 * @typedef {object} Data
 * @property {number[]} truth
 * @property {number[]} original
 * @property {import("../numbers.js").Cell[][]} outcomes For each example: if 0 is said, and if 1.
 * @property {Record<string, import("../parts.js").Layout & {name: string}>} layouts
 */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { truth, original, outcomes, layouts } = scene.data;
  /** @type {number[]} */
  const predictions = scene.values.predictions;
  const { words } = scene;
  const now = predictions.map((said, n) => outcomes[n][said]);
  const [counts, layout] = [tally(now), layouts[scene.values.matrix_layout]];
  const array = `[${layout.cells.map((row) => `[${row.map((cell) => counts[cell]).join(", ")}]`).join(", ")}]`;

  const unspoken = { "aria-hidden": true };
  const examples = now.map((cell, n) => {
    const told = { n: n + 1, truth: truth[n], said: predictions[n], outcome: words[cell] };
    const props = {
      type: "button",
      class: classesOf(scene, cell),
      "aria-pressed": predictions[n] !== original[n],
      onclick: () => scene.set({ predictions: predictions.with(n, 1 - predictions[n]) }),
    };
    return h(
      "button.example.cell",
      props,
      h("small", unspoken, String(n + 1)),
      h("span", unspoken, String(truth[n])),
      h("span.flip", { ...unspoken, key: predictions[n] }, String(predictions[n])),
      h("small", unspoken, icon(cell), h("br"), cell.toUpperCase()),
      h("span.spoken", {}, fill(words.example, told)),
    );
  });
  const headings = [words.number, words.truth, words.prediction, words.outcome];
  const legend = h(
    "div.example",
    { "aria-hidden": true },
    headings.map((text) => h("small", {}, text)),
  );
  const perRow = scene.width < 400 ? 4 : scene.width < 760 ? 8 : 16;
  const rows = Array.from({ length: Math.ceil(now.length / perRow) }, (_, row) =>
    h("div.examples", {}, legend, examples.slice(row * perRow, (row + 1) * perRow)),
  );

  const switches = Object.entries(layouts).map(([value, { name }]) => {
    const onclick = () => scene.set({ matrix_layout: value });
    return h(
      "button",
      { type: "button", "aria-pressed": layouts[value] === layout, onclick },
      name,
    );
  });
  /** @param {string} cell */
  const members = (cell) =>
    h(
      "small.members",
      {},
      now.map((outcome, n) => outcome === cell && h("span", {}, String(n + 1))),
    );
  return {
    picture: [
      h("b", {}, words.hint),
      h(
        "div.columns",
        {},
        h("div.stack.wide", {}, rows, h("div.buttons", {}, switches)),
        h("div.stack.rest", {}, matrix(scene, counts, layout, members), h("code", {}, array)),
      ),
      metrics(scene, counts),
    ],
    says: [`${countsLine(counts)} → ${array}`, metricsLine(scene, counts)],
  };
}
