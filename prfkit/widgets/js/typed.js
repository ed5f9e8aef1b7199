// A number as people type it: 0,04, 86 %, =160/650, 1 in 10, ０．６４, 約0.64, 10分の1, 42 slots.

/** @typedef {{value: number, sum: string}} Reading `sum` is how it was read, such as 30 ÷ 35. */
/** @typedef {{problem: "blank" | "unreadable" | "ambiguous" | "byZero"}} Problem */

const LONGEST = 300;
const N = String.raw`(\d+(?:\.\d+)?)`;
const UNIT = "(?:[個人件本枚回通組冊台日分円倍匹羽名点枠問対]|つ|ペア|か所|箇所)";
// A word that changes the size of a number is no unit, and must not be dropped as one.
const SIZES =
  /\b(hal(f|ves)|(third|quarter|\w+th|dozen|hundred|[bt]r?illion)s?|squared|cubed|or|per|less|more|not|[em]|pi)\b/;

/** @type {[RegExp, string][]} Each rewrites a habit as plain arithmetic, in this order. */
const HABITS = [
  [/^.*[=≈≒](?=.*\d)|=$/g, ""], // of "30/35 = 0.857", the result
  [/^\s*(~|〜|約|およそ|だいたい|about|around|roughly|approx(imately|\.)?|ca\.|[$¥€£])/, ""],
  [/(くらい|ぐらい|ほど|程度|です|\.|\s)+$/, ""],
  [/per ?cent|パーセント/g, "%"],
  [/(?<=\d)[ _'](?=\d{3}(?!\d))/g, ""],
  [new RegExp(`${N}分の${N}`, "g"), "($2/$1)"],
  [new RegExp(`^\\s*${N}${UNIT}?(?:中|に|のうち)${N}`), "$2/$1"],
  [new RegExp(`(?<=[\\d万千])\\s*${UNIT}`, "g"), ""],
  [new RegExp(`${N}\\s*(?:k\\b|thousand|千)`, "g"), "($1*1000)"],
  [new RegExp(`${N}\\s*万`, "g"), "($1*10000)"],
  [new RegExp(`${N}\\s*million`, "g"), "($1*1000000)"],
  [new RegExp(`${N}割`, "g"), "($1/10)"],
  [/%\s*of\b/g, "%*"],
  [/(?<=\d)\s+(?:[a-z]+\s+)??(?:in|out of|of|over)\s+(?=\d)/g, "/"],
  [/(?<=[\d)%])\s*(?:x|times)\s*(?=[\d(.])/g, "*"],
  [/\*\*/g, "^"],
];

/** @param {string} typed @returns {Reading | Problem} */
export function read(typed) {
  if (typed.length > LONGEST) return { problem: "unreadable" };
  let text = narrow(typed);
  if (!text) return { problem: "blank" };
  // "0.45 (45%)" says one number twice. Where the two differ, it may be a product or a slip.
  const [outer, inner] = /^([^()]*[^-+*/^√=( ])\s*\((.+)\)$/.exec(text)?.slice(1).map(read) ?? [];
  if (outer && "value" in outer && "value" in inner) {
    const gap = Math.abs(outer.value - inner.value);
    if (gap > Math.min(0.01, 0.1 * Math.abs(outer.value))) return { problem: "ambiguous" };
    return `${inner.value}`.length > `${outer.value}`.length ? inner : outer;
  }
  const [hasGroups, hasDecimals] = [
    /(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/g,
    /(?<=\d),(?=\d)/g,
  ];
  const ungrouped = text.replace(hasGroups, (number) => number.replaceAll(",", ""));
  // A comma means one thing throughout, and "1 1/2" could be a sum or a slip.
  const isMixed = ungrouped !== text && hasDecimals.test(ungrouped);
  if (isMixed || /\d[.,]\d+,\d|\d:\d/.test(ungrouped)) return { problem: "ambiguous" };
  text = ungrouped.replace(hasDecimals, ".");
  for (const [habit, plain] of HABITS) text = text.replace(habit, plain);
  if (/\d\s+\d|\/\s*[\d.]+\s*\(/.test(text)) return { problem: "ambiguous" };
  text = text.replace(/(?<=[\d)%])\s*[a-z][a-z -]*$/, (unit) => (SIZES.test(unit) ? unit : ""));
  const tokens = text.match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\/\/|\S/g) ?? [];
  const sum = tokens.join(" ").replace(/(?<=[(√]) | (?=[)%])| ?(\^) ?|(?<=^-) /g, "$1");
  const value = evaluate(tokens);
  if (value === undefined) return { problem: "unreadable" };
  if (!Number.isFinite(value)) return { problem: sum.includes("/") ? "byZero" : "unreadable" };
  return { value, sum: sum.replaceAll("*", "×").replaceAll(" / ", " ÷ ") };
}

/** In half width, with one sign for each operation. @param {string} typed */
function narrow(typed) {
  return typed
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^($&)") // or NFKC would make 0.1² into 0.12
    .replace(/(\d*)([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole && `${whole}+`}${part})`)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\^\((\d+)\)/g, "^$1")
    .replace(/[×✕✖⋅]/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replace(/[−–—]|ー(?=\s*[\d(])/g, "-")
    .replaceAll("、", ",")
    .replaceAll("。", ".")
    .replace(/\s+/g, " ")
    .trim();
}

/** With Python's order of operations. Undefined if it is no sum. @param {string[]} tokens */
function evaluate(tokens) {
  let isBroken = false;
  const take = (/** @type {string[]} */ ...signs) => signs.includes(tokens[0]) && tokens.shift();

  /** @returns {number} */
  function sum() {
    let value = product();
    for (let sign = take("+", "-"); sign; sign = take("+", "-"))
      value += sign === "+" ? product() : -product();
    return value;
  }
  function product() {
    let value = power();
    while (["*", "/", "//", "("].includes(tokens[0])) {
      const [sign, next] = [take("*", "/", "//"), power()];
      if (sign === "//") value = Math.floor(value / next);
      else value = sign === "/" ? value / next : value * next;
    }
    return value;
  }
  /** @returns {number} */
  function power() {
    const sign = take("-", "+");
    if (sign) return sign === "-" ? -power() : power();
    const base = take("√") ? Math.sqrt(atom()) : atom();
    const value = take("%") ? base / 100 : base;
    return take("^") ? value ** power() : value;
  }
  function atom() {
    const isBracket = take("(");
    const value = isBracket ? sum() : Number(tokens.shift());
    isBroken ||= isBracket ? !take(")") : Number.isNaN(value);
    return value;
  }

  const value = sum();
  return isBroken || tokens.length ? undefined : value;
}
