import { curve } from "./curve.js";
import { box, element } from "./page.js";
import { swatch } from "./scale.js";
import { countText, daysBetween, rateText, say } from "./words.js";

export const kinds = ["confirmed", "suspected", "negative", "deaths"];

/**
 * @param {Area | undefined} area Without one, the details are those of the whole map.
 * @param {Details} details
 * @param {{kind: string, day: string, first: string, when: string}} view `when` is the period and day in words.
 */
export function showDetails(area, details, { kind, day, first, when }) {
  const people = details.population && `${say("population")}: ${countText(details.population)}`;
  box("place").textContent = area?.name ?? say("whole");
  box("place-about").textContent = [area?.state, people].filter(Boolean).join(" · ");
  box("clear").hidden = !area;
  box("place-risk").replaceChildren(
    swatch(details.risk ?? "unknown"), `${say("risk")}: `, element("strong", "", say(details.risk ?? "noData")),
  );
  box("place-when").textContent = when;
  const rows = kinds.filter((each) => details.figures[each]).map((each) => {
    const { count, rate } = details.figures[each];
    const heading = element("th", "", say(each));
    heading.setAttribute("scope", "row");
    return element("tr", "", heading, element("td", "number", countText(count)), element("td", "number", rateText(rate)));
  });
  box("place-figures").replaceChildren(...rows);
  const unassigned = details.figures[kind]?.unassigned;
  box("place-unassigned").textContent = unassigned ? `${say(kind)}: ${say("unassigned", countText(unassigned))}` : "";
  box("curve").replaceChildren(...(details.curve ? curve(details.curve, first, daysBetween(first, day), kind) : []));
}

/**
 * @param {Area[]} areas
 * @param {import("./scale.js").Scale} scale
 * @param {(area: Area) => void} choose
 */
export function showRanking(areas, scale, choose) {
  const items = scale.highest(areas, 5).map((area) => {
    const name = element("span", "", area.name, " ", element("span", "muted", area.state ?? ""));
    const button = element("button", "", swatch(scale.colour(area)), name, element("strong", "", scale.text(area)));
    button.addEventListener("click", () => choose(area));
    return element("li", "", button);
  });
  box("ranking").replaceChildren(...(items.length ? items : [element("li", "muted", say("none"))]));
}
