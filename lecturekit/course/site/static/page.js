// Small helpers for the page's elements.

/** @returns {any} The first match, which the page is known to have. */
export const find = (/** @type {string} */ selector, /** @type {ParentNode} */ parent = document) =>
  parent.querySelector(selector);

/** @returns {any[]} */
export const findAll = (/** @type {string} */ selector, /** @type {ParentNode} */ parent = document) => [
  ...parent.querySelectorAll(selector),
];

/** The quiet line in the corner. */
export function say(/** @type {string} */ text) {
  find(".status").textContent = text;
}
