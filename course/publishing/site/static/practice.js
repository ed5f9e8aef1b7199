// A lesson's practice. It chooses and counts as practising.py and standing.py do in a notebook.

import { all, say } from "./page.js";
import { MARKS, wire } from "./question.js";
import { answers, answerTo, startAgain, watch } from "./store.js";

/** @typedef {{id: string, follows: string[]}} Idea A family, and the questions that it follows. */
/** @typedef {Record<string, {case: string, html: string}>} Forms A family's questions, by id. */

const HELD = 3; // right first tries in a row, on different cases

/** The family's first tries, the oldest first. @param {string} family */
const triesOf = (family) =>
  Object.entries(answers())
    .filter(([id, { status }]) => id.startsWith(`${family}.`) && status !== "unattempted")
    .map(([id, answer]) => ({ id, case: id, at: 0, ...answer }))
    .sort((a, b) => a.at - b.at);

/** @param {Idea} idea */
function runOf({ id }) {
  const tries = triesOf(id);
  const run = tries.slice(tries.findLastIndex((each) => each.tries) + 1);
  return new Set(run.map((each) => each.case)).size;
}

/** @param {Idea} idea @param {string} last The id of the question that is shown. */
function weight(idea, last) {
  const hasErred = triesOf(idea.id).length || idea.follows.some((each) => answerTo(each).tries);
  if (!runOf(idea) && hasErred) return 12;
  return last.startsWith(`${idea.id}.`) ? 1 : 4;
}

/** @template T @param {T[]} things */
const anyOf = (things) => things[Math.floor(Math.random() * things.length)];

/** One whose case came up longest ago, or never. @param {string} family @param {Forms} forms @param {string} last */
function freshest(family, forms, last) {
  const tries = triesOf(family);
  const lateness = (/** @type {string} */ id) =>
    (tries.findLastIndex((each) => each.case === forms[id].case) + 1) * (tries.length + 1) +
    (tries.findIndex((each) => each.id === id) + 1);
  const ids = Object.keys(forms).filter((id) => id !== last);
  const least = Math.min(...ids.map(lateness));
  return anyOf(ids.filter((id) => lateness(id) === least));
}

/** @param {HTMLElement} section */
export function wirePractice(section) {
  /** @type {Idea[]} */
  const ideas = JSON.parse(section.dataset.ideas ?? "");
  const [place, button, note, tally, done] = [
    ".block",
    ".another",
    ".trouble",
    ".held",
    ".done",
  ].map((x) => all(x, section)[0]);
  const rows = all(".ideas li", section);
  const shown = () => place.querySelector("form")?.getAttribute("id") ?? "";

  /** @param {string} family @param {(forms: Forms) => string} choose */
  async function show(family, choose) {
    /** @type {Forms | undefined} */
    const forms = await fetch(`practice/${family}.json`, { cache: "no-cache" })
      .then((response) => response.json())
      .catch(() => undefined);
    note.textContent = forms ? "" : say("noPractice");
    const chosen = forms?.[choose(forms)];
    if (!chosen) return;
    place.innerHTML = chosen.html;
    wire(/** @type {HTMLFormElement} */ (all("form", place)[0]), chosen.case);
    button.textContent = say("another");
  }

  button.addEventListener("click", async (event) => {
    if (event.detail > 1) return;
    const open = ideas.filter((idea) => runOf(idea) < HELD);
    const lots = (open.length ? open : ideas).map((x) => Array(weight(x, shown())).fill(x.id));
    const family = anyOf(lots.flat());
    await show(family, (forms) => {
      const id = freshest(family, forms, shown());
      startAgain(id);
      return id;
    });
    if (!note.textContent) place.focus();
  });

  // An earlier release kept no case, and its verdict may be on another question of the same id.
  const ideaOf = (/** @type {string} */ id) => ideas.find((x) => id.startsWith(`${x.id}.`));
  const last = Object.keys(answers()).findLast(ideaOf) ?? "";
  if (last && (answerTo(last).case || answerTo(last).status === "unattempted"))
    show(ideaOf(last)?.id ?? "", () => last);

  watch(() => {
    const runs = ideas.map(runOf);
    for (const [n, run] of runs.entries()) {
      let [status, words] = ["unattempted", say("unattempted")];
      if (run >= HELD) [status, words] = ["right", say("isHeld")];
      else if (run) words = say("run", { n: run });
      else if (triesOf(ideas[n].id).length) [status, words] = ["wrong", say("wrongLast")];
      const [mark] = all(".mark", rows[n]);
      [mark.textContent, mark.dataset.status] = [MARKS[status], status];
      all("small", rows[n])[0].textContent = words;
    }
    const held = runs.filter((run) => run >= HELD).length;
    const text = say("held", { held, total: ideas.length });
    if (tally.textContent !== text) tally.textContent = text; // or a screen reader says it again
    done.hidden = held < ideas.length;
  });
}
