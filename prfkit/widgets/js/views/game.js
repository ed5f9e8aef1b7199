// Feel an egg, say boiled or raw, and see it cracked.

import { h } from "../dom.js";
import { countsLine, fill, tally } from "../numbers.js";
import { classesOf, EGG, icon, markPath, matrix } from "../parts.js";

/** @typedef {import("../numbers.js").Cell} Cell */
/** @typedef {import("../mount.js").Scene} Scene */
/**
 * @typedef {object} Data
 * @property {number[]} firmness
 * @property {Cell[][]} outcomes For each egg: if you say raw, and if you say boiled.
 * @property {Record<Cell, {captions: string[], isBoiled: boolean}>} stories
 * @property {import("../parts.js").Layout} layout
 */

const PUDDLE = "M-1.2.5C-1.3.1-.7.2-.4.05S.4.1.8.1 1.4.5 1 .7.4 1 0 .9-1.1.95-1.2.5Z";
const CAP = "M-.5-.35C-.45-.75-.2-1 0-1S.45-.75.5-.35L.25-.2.1-.4-.1-.2-.25-.4Z";

/** @type {import("../mount.js").View} */
export function view(scene) {
  /** @type {Data} */
  const { firmness, outcomes, stories, layout } = scene.data;
  /** @type {number[]} */
  const guesses = scene.values.guesses;
  const { words } = scene;
  const cracked = guesses.map((said, n) => outcomes[n][said]);
  const [done, last, counts] = [guesses.length, cracked.at(-1), tally(cracked)];
  const isOver = done === firmness.length;
  const question = isOver ? words.empty : fill(words.egg, { n: done + 1, x: firmness[done] });
  const width = scene.width < 620 ? scene.width : scene.width - 320;
  /** @param {string} text @param {number} said */
  const guess = (text, said) => {
    const onclick = () => isOver || scene.set({ guesses: [...guesses, said] });
    return h("button.primary", { type: "button", "aria-disabled": isOver, onclick }, text);
  };
  const again = { type: "button", onclick: () => scene.set({ guesses: [] }) };
  const play = [
    h("b.question", {}, question),
    feel(scene, width, done, firmness[done]),
    h(
      "div.buttons",
      {},
      guess(words.raw, 0),
      guess(words.boiled, 1),
      h("button", again, words.again),
    ),
    h("div.story", { key: done }, last ? story(last, stories[last]) : words.waiting),
  ];
  const score = [h("b", {}, words.tally), matrix(scene, counts, layout), tray(scene, cracked)];
  return {
    picture: h(
      "div.columns",
      {},
      h("div.stack", { style: `width: ${width}px` }, play),
      h("div.stack.rest", {}, score),
    ),
    says: [question, last ? stories[last].captions.join(" → ") : words.waiting, countsLine(counts)],
  };
}

/** @param {Scene} scene @param {number} width @param {number} n @param {number} [firmness] */
function feel({ words }, width, n, firmness) {
  const x = (/** @type {number} */ at) => 44 + at * (width - 88);
  const egg =
    firmness !== undefined &&
    h(
      "g.glide",
      { style: `transform: translate(${x(firmness)}px, 38px) scale(30)` },
      h("path.shell.wobble", { key: n, d: EGG, style: `--sway: ${28 * (1 - firmness)}deg` }),
    );
  return h(
    "svg.chart",
    { width, height: 94, role: "img", "aria-label": words.feel },
    h("path.cut", { d: `M${x(0)} 75v-5H${x(1)}v5M${x(0.5)} 70v5` }),
    [words.wobbly, "0.5", words.firm].map((text, i) => h("text", { x: x(i / 2), y: 90 }, text)),
    egg,
  );
}

/** @param {Cell} outcome @param {Data["stories"][Cell]} told */
function story(outcome, { captions, isBoiled }) {
  const inside = isBoiled
    ? [h("path.white", { d: EGG }), h("circle.yolk", { cy: 0.2, r: 0.42 })]
    : [
        h("path.puddle", { d: PUDDLE }),
        h("circle.yolk", { cy: 0.45, r: 0.3 }),
        h("path.shell", { d: CAP }),
      ];
  const box = { width: 72, height: 56, viewBox: "-1.4 -1.1 2.8 2.2", "aria-hidden": true };
  const pictures = [
    h("svg", box, h("path.shell", { d: EGG })),
    h("svg", box, inside),
    icon(outcome, 40),
  ];
  return pictures.map((picture, n) => [
    n > 0 && h("span", { "aria-hidden": true }, "→"),
    h("div", { style: `--beat: ${n}` }, h("div", {}, picture), captions[n]),
  ]);
}

/** The tray fills with outcomes, in the order they came. @param {Scene} scene @param {Cell[]} cracked */
function tray(scene, cracked) {
  const eggs = scene.data.firmness.map((/** @type {number} */ _, /** @type {number} */ n) => {
    const transform = `translate(${(n % 20) * 2 + 1} ${Math.floor(n / 20) * 2.2 + 1.1})`;
    const cell = cracked[n];
    return cell
      ? h("path.mark", { class: classesOf(scene, cell), transform, d: markPath(cell, 0, 0, 0.7) })
      : h("path.shell", { transform, d: EGG });
  });
  return h("svg.tray", { viewBox: "0 0 40 11", "aria-hidden": true }, eggs);
}
