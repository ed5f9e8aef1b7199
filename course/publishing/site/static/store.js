// The reader's answers, kept in this browser. A field may be added; any other change to their shape
// needs a new name, and a way from this one.

const NAME = "prfkit-answers-1";

/**
 * @typedef {object} Answer
 * @property {string[]} typed What stands there now: the letter, each field, or the code.
 * @property {string[]} checked What was last judged.
 * @property {string} status Of that: "right", "guessed", "wrong" or "unattempted".
 * @property {number} tries How many were wrong.
 * @property {Record<string, string>} said Python's reply, by language. The page draws any other.
 */

/** @type {Record<string, Answer>} Serves alone where a browser allows no storage. */
let remembered = {};
/** @type {(() => void)[]} */
const watchers = [];
export let isSaved = attempt(() => {
  localStorage.setItem(`${NAME}-trial`, "1");
  localStorage.removeItem(`${NAME}-trial`);
});
let hasUnsaved = false;

/** Read afresh each time, because another tab may have written. */
export function answers() {
  if (hasUnsaved) return remembered;
  attempt(() => {
    const stored = Object.entries(JSON.parse(localStorage.getItem(NAME) ?? "{}"));
    const sound = stored.filter(([, answer]) => Array.isArray(answer?.typed));
    remembered = Object.fromEntries(sound.map(([id, answer]) => [id, whole(answer)]));
  });
  return remembered;
}

/** Release 0.2 stored no `checked`. @param {Partial<Answer>} answer @returns {Answer} */
function whole({ typed = [], status = "unattempted", tries = 0, said = {}, checked }) {
  checked ??= status === "unattempted" ? [] : typed;
  return { typed: typed.map(String), checked, status, tries, said };
}

/** @param {string} id */
export function answerTo(id) {
  return answers()[id] ?? whole({});
}

/** @param {string} id @param {Partial<Answer>} changes */
export function keep(id, changes) {
  const answer = { ...answerTo(id), ...changes };
  write({ ...remembered, [id]: answer });
}

/** @param {(id: string) => boolean} isMeant */
export function forget(isMeant) {
  write(Object.fromEntries(Object.entries(answers()).filter(([id]) => !isMeant(id))));
}

/** Call `draw` now, and after a change here, in another tab, or before Back. @param {() => void} draw */
export function watch(draw) {
  watchers.push(draw);
  for (const event of ["storage", "pageshow"]) addEventListener(event, draw);
  draw();
}

/** @param {Record<string, Answer>} all */
function write(all) {
  remembered = all;
  isSaved = attempt(() => localStorage.setItem(NAME, JSON.stringify(all)));
  hasUnsaved = !isSaved;
  for (const draw of watchers) draw();
}

/** Storage may be blocked, full or damaged. This visit's answers still count. @param {() => void} action */
function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
