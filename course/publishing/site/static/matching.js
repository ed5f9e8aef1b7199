// prfkit/exercises/matching.py, and how judge.py shows a number. A test holds them equal.

export const FLOAT32 = 3e-7;

/** Whether each number is the wanted one, exact or sensibly rounded. @param {number[]} given @param {number[]} goal */
export function matches(given, goal) {
  return given.every((value, n) => isRounded(value, goal[n]));
}

/** @param {number} given @param {number} wanted */
function isRounded(given, wanted) {
  const error = Math.abs(given - wanted);
  const size = Math.max(Math.abs(given), Math.abs(wanted));
  if (!Number.isInteger(given) && error <= FLOAT32 * size) return true;
  if (Number.isInteger(wanted) || Number.isInteger(given))
    return error <= 1e-12 * Math.max(1, size);
  if (error > 0.05 * Math.abs(wanted)) return false;
  const decimals = [2, 3, 4, 5, 6].find((d) => Math.abs(+given.toFixed(d) - given) < 1e-12) ?? 7;
  const [step, short] = [Number(`1e-${decimals}`), Math.abs(wanted) - Math.abs(given)];
  return (decimals >= 3 && short >= 0 && short < step) || error <= 0.5 * step + 1e-12;
}

/** As NumPy does: a half goes to the even side. @param {number} value @param {number} decimals */
export function round(value, decimals) {
  const scaled = value * 10 ** decimals;
  const isHalf = Math.abs(scaled % 1) === 0.5;
  return (isHalf ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 10 ** decimals;
}

/** A number as it was typed; one that was worked out, rounded. @param {number} value */
export function shown(value) {
  const write = (/** @type {number} */ most, least = 1) =>
    value.toLocaleString("en-US", {
      useGrouping: false,
      minimumSignificantDigits: least,
      maximumSignificantDigits: most,
    });
  const text = write(13);
  if (text.replace(".", "").replace(/^[-0]+/, "").length < 12 || !text.includes(".")) return text;
  const wentUp = Math.abs(Number(write(6))) > Math.abs(value);
  return `≈${wentUp ? write(6) : write(6, 6)}`;
}
