// Numbers as prfkit writes them. No metric is defined here: Python says which cells to divide.

/** @typedef {"tp" | "fp" | "fn" | "tn"} Cell */
/** @typedef {Record<Cell, number>} Counts */
/** @typedef {Record<Cell, number[]>} Columns One matrix for each position of a slider. */
/** @typedef {{title: string, above: Cell[], below: Cell[]}} Share */
/** @typedef {import("./mount.js").Scene} Scene */

/** @type {Cell[]} */
export const CELLS = ["tp", "fp", "fn", "tn"];

/** @param {(cell: Cell) => number} count @returns {Counts} */
export function byCell(count) {
  return { tp: count("tp"), fp: count("fp"), fn: count("fn"), tn: count("tn") };
}

/** @param {Cell[]} outcomes */
export function tally(outcomes) {
  return byCell((cell) => outcomes.filter((outcome) => outcome === cell).length);
}

/** @param {Columns} columns */
export function rowsOf(columns) {
  return columns.tp.map((_, row) => byCell((cell) => columns[cell][row]));
}

/** @param {Counts} counts @param {Cell[]} cells */
export function sum(counts, cells) {
  return cells.reduce((total, cell) => total + counts[cell], 0);
}

/** NaN for 0/0. @param {Share} share @param {Counts} counts */
export function measure(share, counts) {
  return sum(counts, share.above) / sum(counts, share.below);
}

/** @type {Intl.NumberFormat[]} */
const formats = [];

/** @param {number} value @param {number} decimals */
function rounded(value, decimals) {
  formats[decimals] ??= new Intl.NumberFormat("en", {
    maximumFractionDigits: Math.min(decimals, 100),
    roundingMode: "halfEven",
  });
  // Given every digit of the binary value, it rounds as Python does.
  return formats[decimals].format(/** @type {`${number}`} */ (value.toFixed(100)));
}

/** The twin of `prfkit.text.names.count`. @param {number} value */
export function amount(value) {
  return rounded(value, value ? Math.max(1, 2 - Math.floor(Math.log10(value))) : 1);
}

/** The twin of `prfkit.text.names.number`. @param {Scene} scene @param {number} value */
export function number(scene, value) {
  if (Number.isNaN(value)) return scene.words.undefined;
  const gap = Math.min(Math.abs(value), Math.abs(1 - value));
  return rounded(value, gap === 0 || gap >= 0.01 ? 3 : 1 - Math.floor(Math.log10(gap)));
}

/** @param {string} sentence @param {Record<string, string | number>} blanks */
export function fill(sentence, blanks) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
}

/** @param {Counts} counts */
export function countsLine(counts) {
  return CELLS.map((cell) => `${cell.toUpperCase()} ${amount(counts[cell])}`).join(" · ");
}

/** @param {Scene} scene @param {Counts} counts */
export function metricsLine(scene, counts) {
  return scene.shares
    .map((share) => `${share.title} ${number(scene, measure(share, counts))}`)
    .join(" · ");
}
