// One query's ranked lists, side by side, with a cut that moves down them.

import { h } from "../dom.js";
import { fill, metricsLine } from "../numbers.js";
import { classesOf, icon, metrics } from "../parts.js";

/** @typedef {{lists: [string, string[]][], hits: number[][], relevant: number}} Data */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { lists, hits, relevant } = scene.data;
  const { k } = scene.values;
  const counts = hits.map((ranks) => {
    const tp = ranks.filter((rank) => rank <= k).length;
    return { tp, fp: k - tp, fn: relevant - tp, tn: 0 };
  });
  /** @param {string | undefined} text @param {number} rank @param {boolean} isHit */
  function place(text, rank, isHit) {
    const cell = rank <= k ? (isHit ? "tp" : "fp") : isHit ? "fn" : "tn";
    return h(
      "div.place.cell",
      { class: `${classesOf(scene, cell)} ${rank === k ? "last" : ""}`, title: text },
      h("small", {}, String(rank)),
      icon(cell),
      h("span.spoken", {}, scene.words[cell]),
      h("span.words", {}, text ?? "–"),
    );
  }
  const sides = lists.map(([name, texts], n) => {
    const absent = relevant - hits[n].filter((rank) => rank <= 10).length;
    const ranks = Array.from({ length: 10 }, (_, index) => index + 1);
    const places = ranks.map((rank) => place(texts[rank - 1], rank, hits[n].includes(rank)));
    return h(
      "div.stack.rest",
      {},
      h("b", {}, name),
      h("div", {}, places),
      h("small.fn", {}, icon("fn"), " ", fill(scene.words.absent, { n: absent })),
      metrics(scene, counts[n]),
    );
  });
  return {
    picture: h("div.columns", {}, sides),
    says: [`k = ${k}`, ...lists.map(([name], n) => `${name}: ${metricsLine(scene, counts[n])}`)],
  };
}
