import { box, element, part } from "./page.js";
import { say } from "./words.js";

const shown = 8;

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** A combobox over the areas' names, states and codes, whatever their accents. */
export class Search {
  field = part("find", HTMLInputElement);
  list = box("found");
  /** @type {{area: Area, name: string, text: string}[]} */
  index = [];
  /** @type {Area[]} */
  found = [];
  active = 0;

  /** @param {(area: Area) => void} choose */
  constructor(choose) {
    this.choose = choose;
    this.field.addEventListener("input", () => this.find());
    this.field.addEventListener("blur", () => this.offer([]));
    this.field.addEventListener("keydown", (event) => this.press(event));
    // The field would lose its focus, and close the list, before the click landed.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {Area[]} areas */
  set areas(areas) {
    this.index = areas.map((area) => ({
      area, name: folded(area.name), text: folded(`${area.name} ${area.state ?? ""} ${area.id}`),
    }));
    if (document.activeElement === this.field) this.find();
  }

  find() {
    const sought = folded(this.field.value);
    const words = sought.split(/[\s,]+/);
    const matches = sought ? this.index.filter(({ text }) => words.every((word) => text.includes(word))) : [];
    const rank = (/** @type {string} */ name) =>
      [name === sought, name.startsWith(sought), name.includes(words[0]), true].indexOf(true);
    matches.sort((a, b) => rank(a.name) - rank(b.name) || a.name.length - b.name.length);
    this.offer(matches.slice(0, shown).map(({ area }) => area));
    const status = box("found-count");
    status.textContent = matches.length ? say("found", String(matches.length)) : sought && say("notFound");
    status.classList.toggle("unseen", matches.length > 0 || !sought);
  }

  /** @param {Area[]} areas */
  offer(areas) {
    this.found = areas;
    const options = areas.map((area, place) => {
      const option = element("li", "", area.name, " ", element("span", "muted", area.state ?? ""));
      option.id = `found-${place}`;
      option.setAttribute("role", "option");
      option.addEventListener("click", () => this.take(area));
      return option;
    });
    this.list.replaceChildren(...options);
    this.list.hidden = !areas.length;
    box("found-count").classList.add("unseen");
    this.field.setAttribute("aria-expanded", String(areas.length > 0));
    this.activate(0);
  }

  /** @param {number} place */
  activate(place) {
    this.active = place;
    [...this.list.children].forEach((option, each) => option.setAttribute("aria-selected", String(each === place)));
    if (this.found.length) this.field.setAttribute("aria-activedescendant", `found-${place}`);
    else this.field.removeAttribute("aria-activedescendant");
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const count = this.found.length;
    if (event.key === "Escape") this.offer([]);
    else if (event.key === "ArrowDown" && !count) this.find();
    else if (event.key === "ArrowDown") this.activate((this.active + 1) % count);
    else if (event.key === "ArrowUp" && count) this.activate((this.active + count - 1) % count);
    else if (event.key === "Enter" && count) this.take(this.found[this.active]);
    else return;
    event.preventDefault();
  }

  /** @param {Area} area */
  take(area) {
    this.field.value = "";
    this.offer([]);
    this.choose(area);
  }
}
