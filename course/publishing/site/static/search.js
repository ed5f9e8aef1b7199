// Search every section for every word. Japanese has no spaces, so a word may stand inside another.

import { all, say } from "./page.js";

/** @typedef {{link: string, page: string, heading: string, text: string, names: string[]}} Section */

// What makes a question of a term: "what is recall?", "再現率とは", "適合率と再現率の違い".
const ASKING =
  /\b(what|how|why|is|are|do|does|an?|the|of|and|vs|means?(?!\s*\w)|meaning|define|definition|explain|difference between)\b|['’]s\b|(とは|って|は何|はなに|の意味|の定義|の違い|について|を教えて)\S*/g;
const PARTICLE = /(?<![ぁ-ん])[とのはをが](?![ぁ-ん])/g;
const WORD = /[\p{L}\p{N}_]+(\.[\p{L}\p{N}_]+)*/gu;

const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
const [input] = /** @type {HTMLInputElement[]} */ (all("main input"));
const [[status], [list]] = [all("main [role=status]"), all(".results")];
/** @type {Promise<Section[]> | undefined} */
let index;

/** @param {string} tag @param {object} properties @param {(string | Node)[]} content */
function element(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/** Punctuation only parts words. Without its plural's s, a word finds both forms.
 * @param {string} text */
function wordsOf(text) {
  const asked = plain(text).replace(ASKING, " ").replace(PARTICLE, " ");
  const words = asked.match(WORD) ?? plain(text).match(WORD) ?? [];
  return words.map((word) => word.replace(/(?<=\w{3}[^s])s$/, ""));
}

/** A dash may stand anywhere in it. An English word is found only where a word begins, and a
 * single letter only alone. @param {string} word */
function pattern(word) {
  const letters = [...word].map((letter) => ({ ".": "\\.", " ": "\\W?" })[letter] ?? letter);
  const [before, after] = [/^\w/.test(word) && "(?<![a-z])", /^[a-z]$/.test(word) && "(?![a-z])"];
  return [before, letters.join("[-–・]?"), after].filter(Boolean).join("");
}

/** The glossary entry's name that these words spell, joined or split.
 * @param {Section} section @param {string[]} words */
const nameIn = ({ names }, words) =>
  names.map(wordsOf).find((name) => name.join("") === words.join(""));

/** A term as the lessons write it. A name that none uses, such as 閾値, gives way to the first.
 * @param {string} word @param {Section[]} sections */
function asTaught(word, sections) {
  const term = sections.find((section) => nameIn(section, [word]));
  const name = term && nameIn(term, [word]);
  if (!name) return [word];
  const isUsed = sections.some((section) => !section.names.length && score(section, name));
  return isUsed ? name : wordsOf(term.names[0]);
}

/** @param {Section} section @param {string[]} words */
function score({ page, heading, text }, words) {
  const count = (/** @type {string} */ word, /** @type {string} */ within) =>
    plain(within).match(new RegExp(pattern(word), "g"))?.length ?? 0;
  const scores = words.map(
    (word) =>
      (count(word, heading) ? 5 + (10 * word.length) / heading.length : 0) +
      Math.sqrt(count(word, `${page} ${text}`)),
  );
  const asTyped = count(words.join(" "), text) ? 3 : 0;
  return words.length && scores.every(Boolean) ? scores.reduce((a, b) => a + b, asTyped) : 0;
}

/** @param {Section} section @param {string[]} words */
function result({ link, page, heading, text }, words) {
  const anyWord = new RegExp(`(${words.map(pattern).join("|")})`, "i");
  const sentences = text.split(/(?<=[.?!] |。)/);
  const first = Math.max(
    0,
    sentences.findIndex((each) => anyWord.test(each)),
  );
  const extract = sentences.slice(first, first + 2).join("");
  const marked = extract
    .split(anyWord)
    .map((part, n) => (n % 2 ? element("mark", {}, part) : part));
  const title = element("a", { href: link }, heading);
  return element("li", {}, element("small", {}, page), title, element("p", {}, ...marked));
}

async function search() {
  const query = input.value.slice(0, 200);
  history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
  index ??= fetch("search.json").then((response) => response.json());
  const sections = await index.catch(() => {
    index = undefined;
  });
  if (!sections) return status.replaceChildren(say("noIndex"));
  const typed = wordsOf(query);
  const spellings = [typed, typed.flatMap((word) => asTaught(word, sections))];
  if (typed.length > 1) spellings.push(asTaught(typed.join(""), sections)); // "over fitting"
  const words = spellings.flat();
  const found = sections
    .map((section) => ({
      section,
      score: nameIn(section, typed)
        ? Number.MAX_VALUE
        : Math.max(0, ...spellings.map((each) => score(section, each))),
    }))
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score);
  status.textContent = words.length
    ? say(found.length ? "found" : "notFound", { n: found.length })
    : "";
  list.replaceChildren(...found.map(({ section }) => result(section, words)));
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", search);
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
search();
