// Every page: its questions, the progress, and a language switch that keeps the place.

import { MARKS, wire } from "./question.js";
import { answerTo, forget } from "./store.js";

/** @type {import("./question.js").Page} */
const page = JSON.parse(document.getElementById("page")?.textContent ?? "");
const forms = [...document.forms].filter((form) => form.matches(".question:has(button)"));
const ids = forms.map((form) => form.getAttribute("id") ?? "");

/** @param {string[]} among */
function tally(among) {
  const right = among.filter((id) => answerTo(id).status === "right").length;
  return page.words.tally.replace("{right}", `${right}`).replace("{total}", `${among.length}`);
}

function showProgress() {
  document.querySelector(".tally")?.replaceChildren(tally(ids));
  for (const id of ids) {
    const { status } = answerTo(id);
    const mark = /** @type {HTMLElement} */ (document.querySelector(`[data-of="${id}"] span`));
    Object.assign(mark, { textContent: MARKS[status], role: "img", ariaLabel: page.words[status] });
    mark.dataset.status = status;
  }
}

for (const form of forms) wire(form, page, showProgress);
showProgress();

for (const [file, among] of Object.entries(page.totals)) {
  if (among.every((id) => answerTo(id).status === "unattempted")) continue;
  const note = Object.assign(document.createElement("small"), { textContent: tally(among) });
  document.querySelector(`main a[href="${file}"]`)?.after(" ", note);
}

document.querySelector(".clear button")?.addEventListener("click", () => {
  if (!confirm(page.words.sure)) return;
  forget([...ids, ...Object.values(page.totals).flat()]);
  location.reload();
});

// A part has the same number in every language.
for (const link of document.querySelectorAll("a")) {
  if (!link.hreflang) continue;
  link.addEventListener("click", () => {
    const parts = [...document.querySelectorAll(".block")];
    const first = parts.find((part) => part.getBoundingClientRect().bottom > 100);
    link.hash = scrollY && first ? first.id : "";
  });
}

// What scrolls sideways on a phone must be reachable by keyboard too.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries)
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
});
for (const each of document.querySelectorAll("main :is(pre, table, .formula)"))
  scrollers.observe(each);
