// A predicted name whose ends move, scored as a whole and word by word.

import { h } from "../dom.js";
import { metricsLine, number } from "../numbers.js";
import { icon, metrics } from "../parts.js";

/** @typedef {import("../numbers.js").Counts & {f1: number}} Score */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {{name: number[], scores: Score[][][]}} */
  const { name, scores } = scene.data;
  const { first, last } = scene.values;
  const { texts } = scene.sliders.first;
  const [from, to] = [Math.min(first, last), Math.max(first, last)];
  const sentence = texts.map((word, n) => {
    const [isTrue, isSaid] = [n >= name[0] && n <= name[1], n >= from && n <= to];
    const cell = isSaid ? (isTrue ? "tp" : "fp") : isTrue && "fn";
    return h(
      "span.word",
      { class: cell && `cell ${cell}` },
      h(isTrue ? "u" : "span", {}, word),
      h("small", {}, cell ? [icon(cell), ` ${cell.toUpperCase()}`] : "\u00a0"),
    );
  });
  const titles = [scene.words.whole, scene.words.parts];
  const both = scores[first][last];
  const sides = both.map((score, n) =>
    h(
      "div.stack.rest",
      {},
      h("b", {}, titles[n]),
      metrics(scene, score),
      h("div.card", {}, h("span.spread", {}, "F1 ", h("b", {}, number(scene, score.f1)))),
    ),
  );
  return {
    picture: [
      h("div.legend", {}, sentence),
      h("small.legend", {}, h("u", {}, scene.words.name)),
      h("div.columns", {}, sides),
    ],
    says: [
      ...both.map((x, n) => `${titles[n]}: ${metricsLine(scene, x)} · F1 ${number(scene, x.f1)}`),
      texts.slice(from, to + 1).join(" "),
    ],
  };
}
