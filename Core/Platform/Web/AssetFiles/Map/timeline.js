import { box, part } from "./page.js";
import { dayAfter, daysBetween, dayText, say } from "./words.js";

/** Playing takes about this many steps, however long the period is. */
const frames = 90;
const frameMilliseconds = 160;

/** The date slider and its play button. */
export class Timeline {
  slider = part("day", HTMLInputElement);
  first = "";
  /** @type {symbol | undefined} Tells the current run from one that was paused a moment ago. */
  run;

  /** @param {() => Promise<void>} show Settles once the chosen day is on the map. */
  constructor(show) {
    this.show = show;
    this.slider.addEventListener("input", () => {
      this.pause();
      this.label();
      show();
    });
    box("play").addEventListener("click", () => (this.run ? this.pause() : this.play()));
  }

  get day() {
    return dayAfter(this.first, this.slider.valueAsNumber);
  }

  get isAtEnd() {
    return this.slider.value === this.slider.max;
  }

  /**
   * Keeps the chosen day if the new period has it. The latest stays the latest.
   * @param {Days} days
   * @param {string | null} [wanted]
   */
  cover({ first, last }, wanted = this.isAtEnd ? last : this.day) {
    const offset = daysBetween(first, wanted ?? last);
    this.first = first;
    this.slider.max = String(daysBetween(first, last));
    this.slider.value = Number.isInteger(offset) ? String(offset) : this.slider.max;
    this.label();
  }

  label() {
    box("day-text").textContent = dayText(this.day);
    this.slider.setAttribute("aria-valuetext", dayText(this.day));
  }

  async play() {
    const run = (this.run = Symbol());
    const step = Math.ceil(Number(this.slider.max) / frames);
    box("play").textContent = say("pause");
    let next = this.isAtEnd ? 0 : this.slider.valueAsNumber + step;
    while (this.run === run) {
      this.slider.value = String(next);
      next += step;
      this.label();
      if (this.isAtEnd) break;
      await Promise.all([this.show(), new Promise((resolve) => setTimeout(resolve, frameMilliseconds))]);
    }
    if (this.run === run) this.pause();
    this.show();
  }

  pause() {
    this.run = undefined;
    box("play").textContent = say("play");
  }
}
