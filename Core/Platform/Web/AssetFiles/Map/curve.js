import { element } from "./page.js";
import { countText, dayAfter, dayText, say } from "./words.js";

const height = 100;

/**
 * New cases as bars, their average over a week as a line, and a mark on the chosen day.
 * @param {number[]} counts
 * @param {string} first The day of the first count.
 * @param {number} chosen
 * @param {string} kind
 */
export function curve(counts, first, chosen, kind) {
  const peak = Math.max(...counts, 0);
  const y = (/** @type {number} */ value) => (height * (1 - Math.max(value, 0) / (peak || 1))).toFixed(1);
  const average = (/** @type {number} */ day) => {
    const week = counts.slice(Math.max(day - 6, 0), day + 1);
    return week.reduce((sum, count) => sum + count, 0) / week.length;
  };
  const picture = shape("svg", { viewBox: `0 0 ${counts.length} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" });
  picture.append(
    shape("path", { class: "bars", d: `M0 ${height}${counts.map((count) => `V${y(count)}h1`).join("")}V${height}z` }),
    shape("polyline", { class: "average", points: counts.map((_, day) => `${day + 0.5},${y(average(day))}`).join(" ") }),
    shape("path", { class: "chosen", d: `M${chosen + 0.5} 0V${height}` }),
  );
  const ends = [0, counts.length - 1].map((day) => element("span", "", dayText(dayAfter(first, day))));
  const summary = say("curve", say(kind), countText(peak), dayText(dayAfter(first, counts.indexOf(peak))));
  const caption = peak ? `${summary} ${say("average")}` : `${say(kind)}: ${say("none").toLowerCase()}.`;
  return [picture, element("div", "map-axis", ...ends), element("figcaption", "muted", caption)];
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
