// Translates the scripts' sentences. Django's JavaScript catalog for the page's language has loaded first, unless that is English.

/** @typedef {Record<string, string | number>} Values  One for each `%(name)s` in a sentence. */

/**
 * @type {{
 *   gettext: (text: string) => string,
 *   pgettext: (context: string, text: string) => string,
 *   ngettext: (singular: string, plural: string, count: number) => string,
 * } | undefined}
 */
const catalog = /** @type {any} */ (window).django;

const PLACEHOLDER = /%\((\w+)\)s/g;

const language = document.documentElement.lang;

/** The locale for dates and numbers: the browser's own variety of the page's language, such as es-MX, if it has one. */
export const locale = navigator.languages.find((each) => each.split("-")[0] === language) ?? language;

/** The header that asks the server to answer in this page's language. */
export const PAGE_LANGUAGE = { "Page-Language": language };

/** @type {(sentence: string, values?: Values) => string} */
export const fillIn = (sentence, values = {}) => sentence.replace(PLACEHOLDER, (placeholder, name) => String(values[name] ?? placeholder));

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values) => fillIn(catalog?.gettext(text) ?? text, values);

/** @type {(context: string, text: string, values?: Values) => string} */
export const pgettext = (context, text, values) => fillIn(catalog?.pgettext(context, text) ?? text, values);

/**
 * Choose a sentence by `count`, which also fills `%(count)s`.
 * @type {(singular: string, plural: string, count: number, values?: Values) => string}
 */
export const ngettext = (singular, plural, count, values) =>
  fillIn(catalog?.ngettext(singular, plural, count) ?? (count === 1 ? singular : plural), { count, ...values });

/**
 * Split a translated sentence into the children of an element, with nodes in place of its remaining placeholders.
 * @param {string} sentence
 * @param {Record<string, Node | (Node | string)[]>} nodes
 */
export const withNodes = (sentence, nodes) => sentence.split(PLACEHOLDER).flatMap((part, index) => (index % 2 ? nodes[part] : part || []));
