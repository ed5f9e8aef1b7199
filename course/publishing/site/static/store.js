// The reader's answers, kept in this browser. A field may be added; any other change to their shape
// needs a new name, and a way from this one.

export const NAME = "prfkit-answers-1";
const WORST_FIRST = ["unattempted", "wrong", "guessed", "right"];
const [MOST_MISTAKES, MOST_LETTERS] = [20, 600]; // as in prfkit/exercises/checking.py

/**
 * @typedef {object} Answer
 * @property {string[]} typed What stands there now: the letter, each field, or the code.
 * @property {string[]} checked What was last judged.
 * @property {string} status Of that: "right", "guessed", "wrong" or "unattempted".
 * @property {number} tries How many were wrong.
 * @property {Record<string, string>} said Python's reply, by language. The page draws any other.
 * @property {string[]} mistakes The different replies to wrong tries, without their hints.
 * @property {string} [case] Of a practice question.
 * @property {number} [at] When a practice question was first tried, in milliseconds since 1970.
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

/** Earlier releases stored fewer fields. @param {Partial<Answer>} answer @returns {Answer} */
function whole(answer) {
  let { typed = [], status = "unattempted", tries = 0, said = {}, mistakes = [], checked } = answer;
  checked ??= status === "unattempted" ? [] : typed;
  return { ...answer, typed: typed.map(String), checked, status, tries, said, mistakes };
}

/** Whether something from a file has that shape. @param {any} answer */
export function isAnswer(answer) {
  if (!Array.isArray(answer?.typed)) return false;
  const { checked, status, tries, said, mistakes } = whole(answer);
  const lists = [answer.typed, checked, mistakes, said && Object.values(said)];
  return (
    lists.every((list) => Array.isArray(list) && list.every((x) => typeof x === "string")) &&
    WORST_FIRST.includes(status) &&
    Number.isInteger(tries) &&
    tries >= 0 &&
    typeof (answer.case ?? "") === "string" &&
    typeof (answer.at ?? 0) === "number"
  );
}

/** @param {string[]} mistakes */
export function few(mistakes) {
  const cut = mistakes.map((text) => [...text].slice(0, MOST_LETTERS).join(""));
  return [...new Set(cut)].slice(0, MOST_MISTAKES);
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

/** Ask it afresh, as the latest. An earlier try still counts, under a longer name. @param {string} id */
export function startAgain(id) {
  const kept = Object.entries(answers()).flatMap(([name, answer]) => {
    if (name !== id) return [[name, answer]];
    return answer.status === "unattempted" ? [] : [[`${id}.${Date.now()}`, answer]];
  });
  write({ ...Object.fromEntries(kept), [id]: whole({}) });
}

/** Take in another device's answers. @param {Record<string, Partial<Answer>>} theirs */
export function merge(theirs) {
  const ours = new Map(Object.entries(answers()));
  for (const [id, answer] of Object.entries(theirs))
    ours.set(id, better(ours.get(id) ?? whole({}), whole(answer)));
  write(Object.fromEntries(ours));
}

/** With the mistakes of both. @param {Answer} ours @param {Answer} theirs @returns {Answer} */
function better(ours, theirs) {
  const lead = WORST_FIRST.indexOf(theirs.status) - WORST_FIRST.indexOf(ours.status);
  const best = (lead || theirs.tries - ours.tries) >= 0 ? theirs : ours;
  // What was typed here and not yet checked gives way only to a right answer.
  const isDraft = ours.typed.some((text, n) => text && text !== ours.checked[n]);
  const isSolvedThere = lead > 0 && theirs.status === "right";
  return {
    ...best,
    typed: isDraft && !isSolvedThere ? ours.typed : best.typed,
    tries: Math.max(ours.tries, theirs.tries),
    mistakes: few([...ours.mistakes, ...theirs.mistakes]),
  };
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
