// The reader's answers as a file: for another device, or for `python -m course progress`.

import { all, say } from "./page.js";
import { answers, isAnswer, merge, NAME } from "./store.js";

const FILE = "prfkit-answers.json";
const MOST_MEGABYTES = 5; // about all that a browser stores for a site

const [save, load, news] = [".save", ".load", ".news"].map((x) => all(`.carrying ${x}`)[0]);
const picker = /** @type {HTMLInputElement} */ (all(".carrying input")[0]);

/** @param {Record<string, {status?: string}>} some */
const answered = (some) =>
  Object.values(some).filter(({ status = "unattempted" }) => status !== "unattempted").length;

/** All of it or nothing. Gives what to tell the reader. @param {File} file */
async function take(file) {
  const name = file.name;
  if (file.size > MOST_MEGABYTES * 1e6) return say("tooLarge", { name, size: MOST_MEGABYTES });
  const text = await file.text().catch(() => "");
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    return say(/^\s*(\{|$)/.test(text) ? "damaged" : "notAnswers", { name, file: FILE });
  }
  if (saved?.format !== NAME)
    return say(/^prfkit-answers-/.test(saved?.format) ? "newer" : "notAnswers", {
      name,
      file: FILE,
    });
  const theirs = saved.answers;
  if (theirs?.constructor !== Object || !Object.values(theirs).every(isAnswer))
    return say("damaged", { name });
  merge(theirs);
  return say("loaded", { n: answered(theirs) });
}

save.addEventListener("click", () => {
  const text = JSON.stringify({ format: NAME, answers: answers() }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: FILE }).click();
  news.textContent = say("saved", { file: FILE, n: answered(answers()) });
});
load.addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (file) news.textContent = await take(file);
  picker.value = ""; // or the same file could not be chosen again
});
