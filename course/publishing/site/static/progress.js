// How far the reader has come, wherever a page shows it.

import { all, say } from "./page.js";
import { MARKS } from "./question.js";
import { answers, forget, isSaved, watch } from "./store.js";

function draw() {
  const stored = answers();
  const statusOf = (/** @type {string} */ id) => stored[id]?.status ?? "unattempted";
  const idsOf = (/** @type {HTMLElement} */ each) => each.dataset.ids?.match(/\S+/g) ?? [];
  const isDone = (/** @type {string} */ id) => ["right", "guessed"].includes(statusOf(id));
  const isBegun = (/** @type {HTMLElement} */ each) =>
    idsOf(each).some((id) => statusOf(id) !== "unattempted");

  for (const each of all("[data-ids]")) {
    const right = idsOf(each).filter((id) => statusOf(id) === "right").length;
    const total = idsOf(each).length;
    if (!total) continue; // a lesson may be all reading
    each.style.setProperty("--done", `${idsOf(each).filter(isDone).length / total}`);
    each.toggleAttribute("data-begun", isBegun(each));
    all(".tally", each)[0].textContent = say("tally", { right, total });
  }
  for (const mark of all("[data-of]")) {
    const status = statusOf(mark.dataset.of ?? "");
    Object.assign(mark, { textContent: MARKS[status], role: "img", ariaLabel: say(status) });
    mark.dataset.status = status;
  }
  for (const note of all(".kept")) note.textContent = say(isSaved ? "kept" : "notKept");

  // On from the furthest lesson that was begun.
  for (const button of all(".begin")) {
    const lessons = all("main [data-ids]");
    const furthest = lessons.findLastIndex(isBegun);
    const next = lessons.slice(Math.max(0, furthest)).find((each) => !idsOf(each).every(isDone));
    const lesson = furthest < 0 ? lessons[0] : (next ?? lessons[furthest]);
    const place = isBegun(lesson) && idsOf(lesson).find((id) => !isDone(id));
    button.setAttribute("href", lesson.getAttribute("href") + (place ? `#${place}` : ""));
    button.textContent = say(furthest < 0 ? "begin" : "goOn", { n: lesson.dataset.number ?? "" });
  }
}

export function wireProgress() {
  let drawn = "";
  watch(() => {
    const now = JSON.stringify([
      isSaved,
      Object.entries(answers()).map(([id, x]) => [id, x.status]),
    ]);
    if (now !== drawn) draw();
    drawn = now;
  });
  for (const button of all("[data-clears]"))
    button.addEventListener("click", () => {
      if (!confirm(say("sure"))) return;
      forget((id) => id.startsWith(button.dataset.clears ?? ""));
      location.reload();
    });
}
