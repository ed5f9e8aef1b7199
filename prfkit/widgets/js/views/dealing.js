// Each part is a card of its photos, and beside them the test's score and the real one.

import { h } from "../dom.js";
import { fill } from "../numbers.js";
import { bar } from "../parts.js";

/** @typedef {{isTest: number[][], scores: number[]}} State */
/** @typedef {{names: string[], states: State[][][]}} Data By way of dealing, photos and batch. */

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { names, states } = scene.data;
  const { words, position } = scene;
  const { isTest, scores } = states[position("by_part")][position("photos")][position("deal")];
  const onBothSides = isTest.map((photos) => new Set(photos).size > 1);
  const parts = isTest.map((photos, n) =>
    h(
      "span.part",
      { class: onBothSides[n] && "both" },
      photos.map((each) => h("i", { class: each > 0 && "test" })),
    ),
  );
  const both = fill(words.both, { count: onBothSides.filter(Boolean).length });
  const rows = scores.map((score, n) => [
    h("span.spread", {}, `${names[n]} `, h("b", {}, score.toFixed(2))),
    bar(score, `line${n}`),
  ]);
  return {
    picture: [
      h("div.parts", { "aria-hidden": true }, parts),
      h("div.stack", {}, h("small", {}, words.legend), h("small", {}, both)),
      h("div.card", {}, h("b", {}, words.accuracy), rows),
    ],
    says: [...scores.map((score, n) => `${names[n]}: ${score.toFixed(2)}`), both],
  };
}
