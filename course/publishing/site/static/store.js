// The reader's answers, kept in this browser. A new shape needs a new name, and a way from this one.

const NAME = "prfkit-answers-1";

/**
 * @typedef {object} Answer
 * @property {string[]} typed The letter, each field, or the code.
 * @property {string} status "right", "wrong" or "unattempted".
 * @property {number} tries How many were wrong.
 * @property {Record<string, string>} said The last reply, under its language.
 */

/** @type {Record<string, Answer>} Serves alone where a browser allows no storage. */
let remembered = {};
let isSaved = true;

/** Read afresh each time, because another tab may have written. */
export function answers() {
  if (!isSaved) return remembered;
  try {
    const stored = Object.entries(JSON.parse(localStorage.getItem(NAME) ?? "{}"));
    remembered = Object.fromEntries(stored.filter(([, answer]) => Array.isArray(answer?.typed)));
  } catch {
    // Blocked or damaged: this visit's answers still count.
  }
  return remembered;
}

/** @param {string} id */
export function answerTo(id) {
  return answers()[id] ?? { typed: [], status: "unattempted", tries: 0, said: {} };
}

/** @param {string} id @param {Partial<Answer>} changes */
export function keep(id, changes) {
  const answer = { ...answerTo(id), ...changes };
  write({ ...remembered, [id]: answer });
}

/** @param {string[]} ids */
export function forget(ids) {
  write(Object.fromEntries(Object.entries(answers()).filter(([id]) => !ids.includes(id))));
}

/** @param {Record<string, Answer>} all */
function write(all) {
  remembered = all;
  try {
    localStorage.setItem(NAME, JSON.stringify(all));
    isSaved = true;
  } catch {
    isSaved = false; // blocked or full
  }
}
