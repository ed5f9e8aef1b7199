// What the build tells this page.

/**
 * @typedef {object} Page
 * @property {string[]} cells The lesson's code, with its model answers.
 * @property {Record<string, number>} runtime The size of each file of Python.
 * @property {Record<string, string>} words See words.py.
 */

/** @type {Page} */
export const page = JSON.parse(document.getElementById("page")?.textContent ?? "");

/** A sentence in the page's language. @param {string} name @param {Record<string, string | number>} blanks */
export function say(name, blanks = {}) {
  return page.words[name].replace(/\{(\w+)\}/g, (_, blank) => `${blanks[blank]}`);
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export function all(selector, within = document) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
}
