import { box } from "./page.js";

/** @type {Setup} */
export const setup = JSON.parse(box("case-map").dataset.setup ?? "");

const language = document.documentElement.lang;
const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });
const rates = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
// The day comes first, as in the dates that the server writes.
const dates = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, {
  dateStyle: "medium", timeZone: "UTC",
});
const millisecondsPerDay = 86_400_000;

/**
 * @param {string} name
 * @param {...string} values They take the places of {0}, {1} and so on.
 */
export const say = (name, ...values) => setup.words[name].replace(/\{(\d)\}/g, (_, place) => values[place]);

/** @param {number | null | undefined} value */
export const countText = (value) => (value == null ? say("noData") : numbers.format(value));

/** @param {number | null | undefined} value */
export const rateText = (value) => (value == null ? say("noData") : rates.format(value));

/** @param {string} day As YYYY-MM-DD. */
export const dayText = (day) => dates.format(new Date(day));

/**
 * @param {string} day
 * @param {number} count
 */
export const dayAfter = (day, count) =>
  new Date(Date.parse(day) + count * millisecondsPerDay).toISOString().slice(0, 10);

/**
 * @param {string} first
 * @param {string} last
 */
export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / millisecondsPerDay;
