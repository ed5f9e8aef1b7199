// Search every section for every word. Japanese has no spaces, so a word may stand inside another.

import { all, say } from "./page.js";

/** @typedef {{link: string, page: string, heading: string, text: string}} Section */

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

/** An English word is found only where a word begins. @param {string} word */
const pattern = (word) =>
  (/^\w/.test(word) ? "(?<![a-z])" : "") + word.replace(/[^\w\x80-\uffff]/g, "\\$&");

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
  // Without its plural's s, a word finds both forms.
  const words =
    plain(query)
      .match(/\S+/g)
      ?.map((word) => word.replace(/(?<=\w{3}[^s])s$/, "")) ?? [];
  const found = sections
    .map((section) => ({ section, score: score(section, words) }))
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
