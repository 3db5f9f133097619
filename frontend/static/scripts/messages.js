// Formats the Fluent messages that the bundler compiled, and numbers and dates, through Intl.

/** @typedef {string | Placeable | (string | Placeable)[]} Pattern */
/** @typedef {{ variable: string, variants?: { [key: string]: Pattern }, default?: string }} Placeable */
/** @typedef {Record<string, string | number>} Values */

const { lang, dir } = document.documentElement;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc]/;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];

const numbers = new Intl.NumberFormat(lang);
const plurals = new Intl.PluralRules(lang);
/** @type {Map<string, Pattern>} */
let catalogue = new Map();

/** @param {string} address */
export async function load(address) {
  catalogue = new Map(Object.entries(await (await fetch(address)).json()));
}

/**
 * @param {string} key
 * @param {(string | number)[]} pairs each variable's name, then its value
 * @returns {string | undefined}
 */
export function translate(key, pairs) {
  /** @type {Values} */
  const values = {};
  for (let at = 0; at < pairs.length; at += 2) values[pairs[at]] = pairs[at + 1];
  const pattern = catalogue.get(key);
  return pattern === undefined ? undefined : format(pattern, values);
}

/**
 * @param {Pattern} pattern
 * @param {Values} values
 * @returns {string}
 */
function format(pattern, values) {
  if (typeof pattern === "string") return pattern;
  if (Array.isArray(pattern)) return pattern.map((part) => format(part, values)).join("");
  const value = values[pattern.variable] ?? `{$${pattern.variable}}`;
  const { variants } = pattern;
  if (variants) {
    const category = Number.isNaN(Number(value)) ? "" : plurals.select(Number(value));
    const key = [String(value), category].find((candidate) => Object.hasOwn(variants, candidate));
    return format(variants[key ?? pattern.default ?? ""], values);
  }
  if (typeof value === "number") return number(value);
  // A name in another script must not reorder the sentence around it.
  return dir === "rtl" || RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
}

/** @param {number} value */
export function number(value) {
  return numbers.format(value);
}

/**
 * @param {string} instant RFC 3339
 * @param {boolean} withTime
 */
export function date(instant, withTime) {
  return new Date(instant).toLocaleString(lang, { dateStyle: "medium", timeStyle: withTime ? "short" : undefined });
}

/** @param {string} instant RFC 3339 */
export function ago(instant) {
  const seconds = (Date.parse(instant) - Date.now()) / 1000;
  const words = new Intl.RelativeTimeFormat(lang, { numeric: "auto" });
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? words.format(Math.trunc(seconds / unit[1]), unit[0]) : words.format(0, "second");
}
