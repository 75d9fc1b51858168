import { Drawing } from "./drawing.js";
import { decodeAreas } from "./outlines.js";
import { box, fetchJSON, part } from "./page.js";
import { kinds, showDetails, showRanking } from "./panel.js";
import { Scale } from "./scale.js";
import { Search } from "./search.js";
import { Timeline } from "./timeline.js";
import { countText, dayText, say, setup } from "./words.js";

const root = box("case-map");
const start = new URLSearchParams(location.search);
const [measures, periods, levels] = ["measure", "period", "level"].map((name) => part(`field-${name}`, HTMLSelectElement));
const radios = kinds.map((kind) => part(`kind-${kind}`, HTMLInputElement));
const drawing = new Drawing(box("map"), (area) => select(area, { moves: false }));
const search = new Search((area) => select(area, { moves: true }));
const timeline = new Timeline(refresh);

/** @type {Map<string, Area[]>} */
const outlines = new Map();
let selectedID = start.get("area");
/** What is still to be done about a new selection, once it has been drawn. */
let pending = { moves: Boolean(selectedID), isAnnounced: true };
/** @type {Promise<void> | undefined} */
let refreshing;
let isStale = false;

const currentKind = () => radios.find((radio) => radio.checked)?.value ?? kinds[0];
const daysByKind = () => setup.summary.levels.find(({ level }) => level === levels.value)?.days ?? {};

/**
 * Keeps the controls to what the data has. The risk light is always of confirmed cases in its own period.
 * @param {string | null} [day]
 */
function settleControls(day) {
  const days = daysByKind();
  for (const radio of radios) radio.disabled = !days[radio.value];
  if (!days.confirmed && measures.value === "risk") measures.value = "count";
  periods.disabled = measures.value === "risk";
  if (periods.disabled) periods.value = setup.summary.risk.period;
  const first = radios.find((radio) => !radio.disabled);
  if (first && (periods.disabled || !days[currentKind()])) first.checked = true;
  const covered = days[currentKind()];
  if (covered) timeline.cover(covered, day);
}

/**
 * @param {Area | undefined} area
 * @param {{moves: boolean}} options
 */
function select(area, { moves }) {
  selectedID = area?.id ?? null;
  pending = { moves, isAnnounced: false };
  refresh();
}

/** Changes that come while the figures are loading are drawn together afterwards. */
function refresh() {
  isStale = true;
  refreshing ??= (async () => {
    root.setAttribute("aria-busy", "true");
    try {
      while (isStale) {
        isStale = false;
        await draw();
      }
      box("trouble").hidden = true;
    } catch (error) {
      timeline.pause();
      box("trouble").hidden = false;
      console.warn(error);
    }
    root.setAttribute("aria-busy", "false");
    refreshing = undefined;
  })();
  return refreshing;
}

/** @param {string} level */
async function areasOf(level) {
  const areas = outlines.get(level) ?? decodeAreas(await fetchJSON(`/map/api/${level}/outlines`));
  outlines.set(level, areas);
  return areas;
}

async function draw() {
  const view = { level: levels.value, kind: currentKind(), period: periods.value, day: timeline.day };
  const [measure, first] = [/** @type {Measure} */ (measures.value), timeline.first];
  const period = periods.selectedOptions[0].text;
  const hasBorders = view.level !== setup.summary.levels[0].level;
  const query = new URLSearchParams(view);
  /** @type {[Area[], Area[], Figures]} */
  const [areas, states, figures] = await Promise.all([
    areasOf(view.level), hasBorders ? areasOf("state") : [], fetchJSON(`/map/api/${view.level}/figures?${query}`),
  ]);
  // A new release may have other areas and days.
  if (figures.version !== setup.summary.version) return location.reload();
  const [area, selection] = [areas.find(({ id }) => id === selectedID), pending];
  if (area) query.set("area", area.id);
  /** @type {Details} */
  const details = await fetchJSON(`/map/api/${view.level}/details?${query}`);

  const scale = new Scale(figures, measure);
  if (drawing.areas !== areas) {
    drawing.show(areas, states);
    search.areas = areas;
  }
  drawing.paint(scale, area);
  for (const kind of kinds) box(`total-${kind}`).textContent = countText(figures.totals[kind]?.count);
  const unit = measure === "count" ? "" : ` ${say("rate").toLowerCase()}`;
  box("legend-title").textContent = `${say(view.kind)}${unit} · ${period}`;
  box("legend").replaceChildren(...scale.legend());
  showDetails(area, details, { ...view, first, when: `${period} · ${dayText(view.day)}` });
  box("chosen").hidden = !area;
  box("chosen").textContent = area ? `${area.name}: ${scale.text(area)}` : "";
  showRanking(areas, scale, (chosen) => {
    box("place").focus({ preventScroll: true });
    select(chosen, { moves: true });
  });
  if (selection.moves) drawing.reveal(area);
  if (!selection.isAnnounced) {
    box("said").textContent = box("chosen").textContent || say("whole");
    if (selection.moves) box("map").scrollIntoView({ block: "nearest" });
  }
  Object.assign(selection, { moves: false, isAnnounced: true });
  link(query, measure);
}

/**
 * Points the links, and the address bar, at what is shown.
 * @param {URLSearchParams} query
 * @param {Measure} measure
 */
function link(query, measure) {
  const api = `/map/api/${query.get("level")}`;
  part("daily", HTMLAnchorElement).href = `${api}/days.csv?${query}`;
  part("download", HTMLAnchorElement).href = `${api}/areas.csv?${query}`;
  part("as-table", HTMLAnchorElement).href = `/map/table?${query}&order=${measure === "count" ? "count" : "rate"}`;
  // A bookmark of the latest day should stay the latest.
  if (timeline.isAtEnd) query.delete("day");
  if (!timeline.run) history.replaceState(null, "", `?${query}&measure=${measure}`);
}

for (const control of [measures, periods, levels, ...radios]) {
  control.addEventListener("change", () => {
    if (control === levels) selectedID = null;
    if (control instanceof HTMLInputElement && measures.value === "risk") measures.value = "rate";
    settleControls();
    refresh();
  });
}
box("clear").addEventListener("click", () => {
  box("place").focus({ preventScroll: true });
  select(undefined, { moves: true });
});
box("retry").addEventListener("click", refresh);

if ([...measures.options].some(({ value }) => value === start.get("measure"))) measures.value = start.get("measure") ?? "";
settleControls(start.get("day"));
refresh();
