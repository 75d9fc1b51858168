import { element } from "./page.js";
import { countText, rateText, say, setup } from "./words.js";

/** @type {Risk[]} */
const risks = ["low", "moderate", "high", "veryHigh"];
const shadeCount = 6;

/** One measure of some figures: each area's value, its words and its colour. A colour is a class in map.css. */
export class Scale {
  /**
   * @param {Figures} figures
   * @param {Measure} measure
   */
  constructor(figures, measure) {
    this.figures = figures;
    this.measure = measure;
    this.values = measure === "count" ? figures.counts : figures.rates;
    this.breaks = measure === "count" ? figures.breaks.counts : figures.breaks.rates;
  }

  /** @param {Area} area */
  colour({ index }) {
    if (this.measure === "risk") return this.figures.risks[index] ?? "unknown";
    const value = this.values[index];
    if (value === null) return "unknown";
    // A few cases in a large city round to a rate of zero, but are not none.
    if ((this.figures.counts[index] ?? 0) <= 0) return "zero";
    return this.shade(this.breaks.filter((least) => value >= least).length);
  }

  /** @param {Area} area */
  text({ index }) {
    const value = this.values[index];
    if (this.measure === "count") return countText(value);
    const risk = this.measure === "risk" && this.figures.risks[index];
    return risk ? `${say(risk)} · ${rateText(value)}` : rateText(value);
  }

  /**
   * @param {Area[]} areas
   * @param {number} count
   */
  highest(areas, count) {
    const value = (/** @type {Area} */ area) => this.values[area.index] ?? 0;
    return areas.filter((area) => value(area) > 0).sort((a, b) => value(b) - value(a)).slice(0, count);
  }

  legend() {
    const breaks = this.measure === "risk" ? setup.summary.risk.thresholds : this.breaks;
    const ranges = [0, ...breaks].map((least, step) => {
      if (step === breaks.length) return say("from", countText(step ? least : 1));
      if (this.measure !== "count") {
        return step ? `${countText(least)}–${countText(breaks[step])}` : say("under", countText(breaks[0]));
      }
      const [first, last] = [Math.max(least, 1), breaks[step] - 1];
      return first === last ? countText(first) : `${countText(first)}–${countText(last)}`;
    });
    const entries =
      this.measure === "risk"
        ? risks.map((risk, step) => [risk, `${say(risk)}: ${ranges[step].toLowerCase()}`])
        : [["zero", say("none")], ...(breaks.length ? ranges : []).map((range, step) => [this.shade(step), range])];
    return [...entries, ["unknown", say("noData")]].map(([colour, text]) => element("li", "", swatch(colour), text));
  }

  /** @param {number} step With fewer classes than shades, the shades are spread out. */
  shade(step) {
    return `shade${Math.round((step * (shadeCount - 1)) / Math.max(this.breaks.length, 1))}`;
  }
}

/** @param {string} colour */
export const swatch = (colour) => element("span", `swatch ${colour}`);
