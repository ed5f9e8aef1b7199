// One question, as templates/question.html draws it. All that it shows follows from the store.

import { fit, wireEditor } from "./editor.js";
import { judge } from "./judge.js";
import { shown } from "./matching.js";
import { all, page, say } from "./page.js";
import { ask } from "./python.js";
import { answerTo, few, keep, watch } from "./store.js";
import { read } from "./typed.js";

/** @type {Record<string, string>} */
export const MARKS = { right: "✓", guessed: "•", wrong: "✗", unattempted: "✎", slip: "✎" };

/**
 * @typedef {object} InPython Present if Python can judge the question here.
 * @property {number} place How many of the page's cells are above it.
 * @property {string} answer What its cell passes to pk.check.
 * @property {string[]} variables What an answer can use.
 */

/** @param {HTMLFormElement} form @param {string} [drawnCase] Only a practice question has one. */
export function wire(form, drawnCase) {
  const id = form.getAttribute("id") ?? ""; // form.id would be a field that is named "id"
  /** @type {{item: import("./judge.js").Item, python?: InPython}} */
  const { item, python } = JSON.parse(form.dataset.asks ?? "");
  const boxes = /** @type {HTMLInputElement[]} */ (all("input, textarea", form));
  const [reply] = all(".reply", form);
  const fold = form.querySelector("details");
  const [giveUp] = all(".give-up", form);
  /** @type {(string | Node)[] | undefined} Stands in for the reply, and is not kept. */
  let notice;
  let latestCheck = 0;

  /** A letter or the numbers, unless it takes Python to tell. @param {string[]} typed */
  function plainAnswer(typed) {
    if (item.kind === "choice") return typed[0] in (item.replies ?? {}) ? typed[0] : undefined;
    const values = typed.map(read).flatMap((each) => ("value" in each ? each.value : []));
    const isWhole = values.length === typed.length && typed.length === [item.right].flat().length;
    return item.kind === "number" && isWhole ? values : undefined;
  }

  /** @param {string} text */
  function isCode(text) {
    const names = text.normalize("NFKC").match(/(?<![\w.])[a-z_]\w*/gi) ?? [];
    return "problem" in read(text) && names.some((name) => python?.variables.includes(name));
  }

  /** @param {string} status */
  const standing = (status) => (item.guess && status === "wrong" ? "guessed" : status);

  /** What the last check is told, in this page's language. Its stored status stands. */
  function verdict() {
    const { checked, status, tries, said } = answerTo(id);
    if (status === "unattempted") return { status, message: "" };
    const answer = plainAnswer(checked);
    const again = answer && judge(item, answer, Math.max(0, tries - Number(status !== "right")));
    if (again && standing(again.status) === standing(status)) return again;
    // The first edition kept only what was typed, which may have been changed after it was right.
    if (again && status === "right") return { status: "unattempted", message: say("edited") };
    const hasGivenUp = drawnCase && !checked.length;
    const message = said[document.documentElement.lang] ?? say(hasGivenUp ? "gaveUp" : status);
    return { status: status === "guessed" ? "wrong" : status, message };
  }

  function draw() {
    const { typed, checked } = answerTo(id);
    // What a notebook checked has nothing typed.
    const standsThere = typed.length || boxes[0]?.name === "" ? typed : checked;
    for (const [n, box] of boxes.entries()) {
      const text = standsThere[n] ?? box.defaultValue;
      if (box.value !== text) box.value = text;
      fit(box, text);
      all(".reading", form)[n]?.replaceChildren(reading(text));
    }
    for (const option of all(".option", form))
      option.ariaPressed = String(option.getAttribute("value") === standsThere[0]);
    const { status, message } = verdict();
    const isEdited = typed.length && checked.length && !isSame(typed, checked);
    form.dataset.status = notice || isEdited ? "unattempted" : status;
    if (fold && giveUp) [fold.hidden, giveUp.hidden] = [!message, Boolean(message)];
    const text = message && (isEdited ? say("edited") : `${MARKS[status]} ${message}`);
    // A screen reader would say it again at each redraw.
    if (notice ? reply.textContent !== notice[0] : reply.textContent !== text)
      reply.replaceChildren(...(notice ?? [text]));
  }

  /** @param {(string | Node)[]} content */
  function notify(...content) {
    notice = content.length ? content : undefined;
    draw();
  }

  /** @param {import("./python.js").News} news */
  function showWork({ stage, share = 0 }) {
    if (stage !== "loading") return notify(say("working"));
    const size = Math.round(Object.values(page.runtime).reduce((a, b) => a + b) / 1e6);
    const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Python" });
    notify(say("loading", { size }), bar);
    reply.querySelector("progress")?.setAttribute("value", `${share}`);
  }

  /**
   * A slip of form is no try, nor is the same answer again, and nothing takes a right one away.
   * @param {string[]} checked @param {string} status @param {string} message
   * @param {Record<string, string>} said
   */
  function record(checked, status, message, said = {}) {
    const before = answerTo(id);
    if (status === "slip" || (before.status === "right" && status !== "right"))
      return notify(`${MARKS[status]} ${message}`);
    const tries = before.tries + Number(status === "wrong" && !isRepeat(checked));
    const first = drawnCase &&
      before.status === "unattempted" && { case: drawnCase, at: Date.now() };
    keep(id, { checked, status: standing(status), tries, said, ...first });
    keepMistake();
    notify();
    openIfEarned();
  }

  /** @param {string[]} typed */
  const isRepeat = (typed) => answerTo(id).tries > 0 && isSame(typed, answerTo(id).checked);

  /** Without the help that grows with each try, so that one answer is one mistake. */
  function keepMistake() {
    let { status, message } = verdict();
    if (status !== "wrong" || !answerTo(id).checked.length) return;
    for (const more of [say("hint", { hint: "" }), say("stuck")]) [message] = message.split(more);
    keep(id, { mistakes: few([...answerTo(id).mistakes, message.trim()]) });
  }

  function openIfEarned() {
    if (fold && ["right", "guessed"].includes(answerTo(id).status)) fold.open = true;
  }

  /** @param {string[]} typed @param {InPython} python */
  async function askPython(typed, { place, answer }) {
    const lines = boxes.map(({ name }, n) => {
      const number = read(typed[n]);
      if (!name) return typed[n];
      return `${name} = ${"value" in number ? number.value : typed[n].normalize("NFKC").replace(/^\s*=/, "")}`;
    });
    const [check, above] = [latestCheck, page.cells.slice(0, place)];
    const tries = answerTo(id).tries - Number(isRepeat(typed));
    const request = { id, answer, above, code: lines.join("\n"), tries };
    form.ariaBusy = "true";
    const found = await ask(request, (news) => check === latestCheck && showWork(news));
    if (check !== latestCheck) return;
    form.ariaBusy = null;
    const { status = "", said = {}, problem, file = "" } = found;
    const message = said[document.documentElement.lang];
    if (problem) notify(say(problem, { file }));
    else if (status === "unattempted") notify(say("unfilled"));
    else if (status === "error") notify(message);
    else record(typed, status, message, said);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const letter = event.submitter?.getAttribute("value");
    const typed = letter ? [letter] : boxes.map((box) => box.value);
    latestCheck += 1; // a check that is still waiting for Python gives way to this one
    form.ariaBusy = null;
    keep(id, { typed });
    const answer = plainAnswer(typed);
    const judged = answer && judge(item, answer, 0);
    if (judged) return record(typed, judged.status, judged.message);
    const unread = boxes.find(
      (box) => box.name && "problem" in read(box.value) && !isCode(box.value),
    );
    if (!unread && python) return askPython(typed, python);
    const found = read(unread?.value ?? "");
    notify(
      say("problem" in found ? found.problem : "blank", {
        typed: unread?.value.slice(0, 60) ?? "",
      }),
    );
    unread?.focus();
  });
  // The second half of a double click may land on a button that was not there for the first.
  form.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  giveUp?.addEventListener("click", (event) => {
    if (event.detail > 1) return;
    record([], "wrong", "");
    if (fold) fold.open = true;
  });
  form.addEventListener("input", () => {
    if (!form.ariaBusy) notice = undefined;
    keep(id, { typed: boxes.map((box) => box.value) });
  });
  for (const editor of form.querySelectorAll("textarea")) wireEditor(editor);
  const status = standing(answerTo(id).status);
  if (status !== answerTo(id).status) keep(id, { status }); // stored by an earlier edition
  if (!answerTo(id).mistakes.length) keepMistake(); // which kept none
  let [drawn, stood] = ["", ""];
  watch(() => {
    const answer = answerTo(id);
    const now = JSON.stringify(answer);
    if (now !== drawn) draw();
    if (answer.status !== stood) openIfEarned(); // on arrival, or as a file of answers is loaded
    [drawn, stood] = [now, answer.status];
  });
}

/** @param {string[]} one @param {string[]} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** How a field was read, where that is not plain to see. @param {string} text */
function reading(text) {
  const found = read(text);
  if ("problem" in found || shown(found.value) === text.trim()) return "";
  const value = shown(found.value).replace(/^(≈)?/, (_, about) => (about ? "≈ " : "= "));
  return say("readAs", { sum: Number.isNaN(+found.sum) ? `${found.sum} ${value}` : found.sum });
}
