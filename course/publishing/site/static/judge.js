// pk.check for letters and numbers, from an item's data alone. It follows questions.py and judge.py
// in prfkit/exercises, and a test holds every verdict and reply equal to theirs.

import { FLOAT32, matches, round, shown } from "./matching.js";
import { say } from "./page.js";

/** @typedef {Record<string, string>} Words One passage, by language. */
/** @typedef {"right" | "wrong" | "slip"} Status */
/**
 * @typedef {object} Item As in notebooks/questions/.
 * @property {string} kind
 * @property {any} right
 * @property {boolean} [guess]
 * @property {number} [within]
 * @property {number} [above]
 * @property {Words[]} [names]
 * @property {Words[]} [hints]
 * @property {Record<string, Words>} [replies]
 * @property {[number | number[], Words][]} [wrong]
 */
/** @typedef {{evidence?: string, cause?: string, isNamed?: boolean, isSlip?: boolean}} Fault */

/** @param {Words} words */
const said = (words) => words[document.documentElement.lang] || words.en || Object.values(words)[0];

/** @param {(string | undefined)[]} sentences */
const joined = (...sentences) =>
  /** @type {string[]} */ (sentences.filter(Boolean)).reduce((first, second) =>
    say("joined", { first, second }),
  );

/**
 * @param {Item} item @param {string | number[]} answer A letter, or a number for each field.
 * @param {number} earlierTries @returns {{status: Status, message: string}}
 */
export function judge(item, answer, earlierTries) {
  const isLetter = typeof answer === "string";
  const own = isLetter ? said(item.replies?.[answer] ?? {}) : undefined;
  const fault = isLetter
    ? answer !== item.right && { cause: own ?? say("notIt") }
    : faultIn(item, answer);
  if (!fault) return { status: "right", message: joined(say("praise"), own) };
  const { evidence, cause, isNamed, isSlip } = /** @type {Fault} */ (fault);
  if (isSlip) return { status: "slip", message: joined(evidence, cause, say("noTry")) };
  const [tries, hints] = [isLetter && item.guess ? 0 : earlierTries, item.hints ?? []];
  const hint = (tries || isNamed || !cause) && hints[Math.min(tries, hints.length - 1)];
  const message = joined(
    evidence,
    cause,
    hint ? say("hint", { hint: said(hint) }) : "",
    tries >= 2 && !item.guess ? say("stuck") : "",
  );
  return { status: "wrong", message };
}

/** @param {Item} item @param {number[]} given @returns {Fault | undefined} */
function faultIn({ right, within = 0, above, wrong = [], names = [] }, given) {
  /** @param {number | number[]} value */
  function isNear(value, leeway = 0) {
    const goal = [value].flat();
    const isWithin = leeway > 0 && given.every((x, n) => Math.abs(x - goal[n]) <= leeway);
    return goal.length === given.length && (matches(given, goal) || isWithin);
  }
  if (above !== undefined && above < given[0] && given[0] <= right) return;
  const hasManyDigits = given.some((x) => Math.abs(x - round(x, 4)) > FLOAT32 * Math.abs(x));
  const isComputed = hasManyDigits && wrong.some(([value]) => isNear(value));
  if (isNear(right) || (isNear(right, within) && !isComputed)) return;

  const named = new Set(wrong.filter(([x]) => isNear(x, within)).map(([, why]) => said(why)));
  const gap = Math.abs(given[0] - right); // NaN for a list
  const isClose = Boolean(right % 1) && gap <= 0.005 * Math.abs(right);
  const misspelling = misspelt(given, right);
  const slip = misspelling ?? (isClose ? say("lastDigits") : undefined);
  const cause = either([...named, ...(misspelling ? [misspelling] : [])]) ?? slip;
  let evidence = say("gave", { given: shown(given[0]) });
  if (isClose && cause === slip)
    evidence = say("close", { given: shown(given[0]), gap: shown(Number(gap.toPrecision(1))) });
  if (Array.isArray(right)) {
    const label = (/** @type {number} */ n) =>
      names[n] ? said(names[n]) : say("nth", { n: n + 1 });
    const off = given.flatMap((x, n) =>
      matches([x], [right[n]]) ? [] : `${label(n)} = ${shown(x)}`,
    );
    evidence = say(off.length === right.length ? "noneRight" : "someRight", {
      values: off.join(", "),
    });
  }
  const isSlip = Boolean(misspelling) || (isClose && !named.size);
  return { evidence, cause, isNamed: named.size > 0, isSlip };
}

/** The right value, written in a way that will not do. @param {number[]} given @param {number | number[]} right */
function misspelt(given, right) {
  const goal = [right].flat();
  if (!given.some(Boolean)) return;
  if (given.every((x, n) => x === Math.floor(goal[n] * 100 + 1e-9) / 100)) return say("cutOff");
  const hundredths = given.map((x) => x / 100);
  if (goal.every((x) => Math.abs(x) <= 1) && matches(hundredths, goal)) return say("percentage");
  if (Array.isArray(right) || !right || Math.abs(right) >= 1) return;
  if ([round(right, 1), round(right, 2)].includes(given[0])) return say("tooRound");
}

/** @param {string[]} causes @returns {string | undefined} */
function either([first, ...others]) {
  if (!others.length) return first;
  return joined(say("couldBe", { why: first }), ...others.map((why) => say("orThis", { why })));
}
