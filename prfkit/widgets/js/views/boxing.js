// An egg in its true box, and a predicted box that the reader drags over it.

import { h } from "../dom.js";
import { number } from "../numbers.js";
import { bar, EGG, icon } from "../parts.js";

/** @type {import("../mount.js").View} */
export function view(scene) {
  const { right, down, min_iou: needed } = scene.values;
  const iou = scene.data.ious[scene.position("right")][scene.position("down")];
  const cell = iou >= needed ? "tp" : "fp";
  const verdict = cell === "tp" ? scene.words.hit : scene.words.miss;
  /** @typedef {PointerEvent & {currentTarget: Element}} Pointing */
  /** The picture is 28 wide, and each slider has 33 steps of a half. @param {Pointing} event */
  function follow({ currentTarget, pointerId, clientX, clientY }) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width } = currentTarget.getBoundingClientRect();
    scene.slide("right", (56 * (clientX - left)) / width - 12);
    scene.slide("down", (56 * (clientY - top)) / width - 12);
  }
  const side = Math.min(300, scene.width);
  const size = { width: 10, height: 10 };
  const both = { width: 10 - Math.abs(right), height: 10 - Math.abs(down) };
  const photo = h(
    "svg.chart.photo",
    {
      width: side,
      height: side,
      viewBox: "-9 -9 28 28",
      role: "img",
      "aria-label": scene.title,
      onpointerdown(/** @type {Pointing} */ event) {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      },
      onpointermove: follow,
      onclick: () => scene.release("right"),
    },
    h("path.shell", { d: EGG, transform: "translate(5 5) scale(6.4 5)" }),
    h("rect.baseline", size),
    h(`rect.area.${cell}`, { x: Math.max(right, 0), y: Math.max(down, 0), ...both }),
    h(`rect.line.${cell}`, { x: right, y: down, ...size }),
  );
  const marks = cell === "tp" ? icon("tp") : [icon("fp"), icon("fn")];
  const card = h(
    "div.card.rest",
    {},
    h("span.spread", {}, "IoU ", h("b", {}, number(scene, iou))),
    bar(iou, cell),
    h("b.verdict", {}, marks, ` ${verdict}`),
  );
  return {
    picture: h("div.columns", {}, photo, card),
    says: [verdict, `IoU ${number(scene, iou)}`],
  };
}
