// One question: take an answer, show the reply, and open the fold when it is earned.

import { ask } from "./python.js";
import { answerTo, keep } from "./store.js";

/** @type {Record<string, string>} */
export const MARKS = { right: "✓", wrong: "✗", unattempted: "✎" };

/**
 * @typedef {object} Page
 * @property {string[]} above The lesson's code cells.
 * @property {Record<string, number>} runtime
 * @property {Record<string, string[]>} totals Each lesson's question ids, by its file.
 * @property {Record<string, string>} words
 */

/** @param {HTMLFormElement} form @param {Page} page @param {() => void} changed */
export function wire(form, { above, runtime, words }, changed) {
  const id = form.getAttribute("id") ?? ""; // form.id would be a field that is named "id"
  const language = document.documentElement.lang;
  const asks = JSON.parse(form.dataset.asks ?? "{}");
  const options = [...form.querySelectorAll("button")].filter((button) => button.value);
  const boxes = [...form.querySelectorAll("input"), ...form.querySelectorAll("textarea")];
  const reply = /** @type {HTMLElement} */ (form.querySelector(".reply"));
  const fold = /** @type {HTMLDetailsElement} */ (form.querySelector("details"));

  function show() {
    const { typed, status, said } = answerTo(id);
    const text = said[language] ?? (status === "unattempted" ? "" : words[status]);
    for (const option of options) option.ariaPressed = String(option.value === typed[0]);
    form.dataset.status = status;
    reply.textContent = text && `${MARKS[status]} ${text}`;
    fold.open ||= status === "right" || Boolean(asks.isGuess && typed.length);
  }

  /** @param {number} share */
  function showLoading(share) {
    const size = Math.round(Object.values(runtime).reduce((sum, each) => sum + each) / 1e6);
    if (share === 1) reply.textContent = words.working;
    else if (!reply.querySelector("progress"))
      reply.replaceChildren(
        words.loading.replace("{size}", `${size}`),
        document.createElement("progress"),
      );
    reply.querySelector("progress")?.setAttribute("value", `${share}`);
  }

  /** @param {string[]} typed @param {number} tries @returns {Promise<string[]>} */
  async function judge(typed, tries) {
    if (asks.replies) return asks.replies[typed[0]][Math.min(tries, 2)];
    const lines = boxes.map(({ name }, n) =>
      name ? `${name} = ${typed[n].trim() || "..."}` : typed[n],
    );
    const request = { id, language, tries, check: asks.check, code: lines.join("\n") };
    const found = await ask(
      { ...request, above: above.slice(0, asks.place) },
      runtime,
      showLoading,
    );
    const message =
      found.status === "unattempted" ? words.blank : (found.message ?? words[found.status]);
    const status = found.status === "failed" ? "unattempted" : found.status;
    return [status in MARKS ? status : "wrong", `${message}\n${found.printed ?? ""}`.trim()];
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    const pressed = /** @type {HTMLButtonElement} */ (event.submitter);
    const typed = asks.replies ? [pressed.value] : boxes.map((box) => box.value);
    const { tries } = answerTo(id);
    form.ariaBusy = "true";
    const [status, message] = await judge(typed, tries);
    form.ariaBusy = null;
    keep(id, {
      typed,
      status,
      tries: tries + Number(status === "wrong"),
      said: { [language]: message },
    });
    show();
    changed();
  });
  for (const [n, box] of boxes.entries()) {
    box.value = answerTo(id).typed[n] ?? box.defaultValue;
    box.addEventListener("input", () => keep(id, { typed: boxes.map((each) => each.value) }));
  }
  for (const editor of form.querySelectorAll("textarea")) keepIndenting(editor);
  show();
}

/** Enter keeps the indent, and Shift+Enter checks. Tab is left to move the focus. @param {HTMLTextAreaElement} editor */
function keepIndenting(editor) {
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey) return editor.form?.requestSubmit();
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1) ?? "";
    const indent = line.length - line.trimStart().length;
    const step = line.endsWith(":") ? 4 : line.trimStart().startsWith("return") ? -4 : 0;
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, `\n${" ".repeat(Math.max(0, indent + step))}`);
  });
}
