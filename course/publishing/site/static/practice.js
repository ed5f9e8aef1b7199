// A lesson's practice. It chooses and counts as prfkit/exercises/practising.py does.

import { all, say } from "./page.js";
import { MARKS, wire } from "./question.js";
import { answers, answerTo, forget, keep, watch } from "./store.js";

/** @typedef {{id: string, follows: string[]}} Idea A family, and the questions that it follows. */

/** The family's questions that were shown, the oldest first. @param {string} family */
const shownOf = (family) => Object.keys(answers()).filter((id) => id.startsWith(`${family}.`));

/** How many running were right at the first try, if any was tried. @param {string} family */
function runOf(family) {
  const tried = shownOf(family)
    .map(answerTo)
    .filter(({ checked }) => checked.length);
  return tried.length ? tried.length - 1 - tried.findLastIndex(({ tries }) => tries) : undefined;
}

/** @param {Idea} idea @param {string} last The id of the question that is shown. */
function weight({ id, follows }, last) {
  const run = runOf(id);
  if (run === 0 || (run === undefined && follows.some((each) => answerTo(each).tries))) return 12;
  return last.startsWith(`${id}.`) || (run ?? 0) >= 2 ? 1 : 4;
}

/** @template T @param {T[]} things */
const anyOf = (things) => things[Math.floor(Math.random() * things.length)];

/** @param {HTMLElement} section */
export function wirePractice(section) {
  /** @type {Idea[]} */
  const ideas = JSON.parse(section.dataset.ideas ?? "");
  const [[place], [button], [note]] = [".block", ".another", ".trouble"].map((x) =>
    all(x, section),
  );
  /** @param {string} id */
  const familyOf = (id) => id.replace(/\.\d+$/, "");
  const isOurs = (/** @type {string} */ id) => ideas.some((x) => id.startsWith(`${x.id}.`));
  const last = () => Object.keys(answers()).findLast(isOurs) ?? "";

  /** @param {string} family @param {(ids: string[]) => string} choose */
  async function show(family, choose) {
    const forms = await fetch(`practice/${family}.json`)
      .then((response) => response.json())
      .catch(() => undefined);
    note.textContent = forms ? "" : say("noPractice");
    const html = forms?.[choose(Object.keys(forms))];
    if (!html) return;
    place.innerHTML = html;
    wire(/** @type {HTMLFormElement} */ (all("form", place)[0]));
    button.textContent = say("another");
  }

  button.addEventListener("click", async () => {
    const family = anyOf(ideas.flatMap((idea) => Array(weight(idea, last())).fill(idea.id)));
    await show(family, (ids) => {
      const seen = shownOf(family);
      const id = anyOf(ids.filter((each) => !seen.includes(each))) ?? seen[0];
      forget((each) => each === id); // when all have been seen, the oldest comes again, blank
      keep(id, {});
      return id;
    });
    if (!note.textContent) place.focus();
  });
  if (last()) show(familyOf(last()), last);

  watch(() => {
    for (const [n, row] of all(":scope > ul > li", section).entries()) {
      const run = runOf(ideas[n].id);
      const status = run === 0 ? "wrong" : (run ?? 0) >= 2 ? "right" : "unattempted";
      Object.assign(all(".mark", row)[0], { textContent: MARKS[status] }).dataset.status = status;
      const words = run === undefined ? "unattempted" : `run${Math.min(run, 2)}`;
      all("small", row)[0].textContent = say(words);
    }
  });
}
