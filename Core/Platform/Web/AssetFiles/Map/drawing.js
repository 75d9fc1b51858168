import { contains } from "./outlines.js";
import { element } from "./page.js";
import { say, setup } from "./words.js";

/** @typedef {import("./scale.js").Scale} Scale */

/** The areas on a Leaflet map. They share one canvas, since thousands of SVG paths would stall a phone. */
export class Drawing {
  /** @type {Area[]} */
  areas = [];
  /** @type {L.Polygon[]} */
  shapes = [];
  /** @type {L.Group | undefined} */
  group;
  /** @type {L.Polygon[]} */
  highlight = [];
  /** @type {Scale | undefined} */
  scale;
  /** @type {Area | undefined} */
  selected;
  /** @type {L.Polygon[]} */
  borders = [];

  /**
   * @param {HTMLElement} container
   * @param {(area: Area) => void} choose
   */
  constructor(container, choose) {
    const isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.container = container;
    this.choose = choose;
    this.map = L.map(container, {
      preferCanvas: true, zoomControl: false, attributionControl: false, zoomSnap: 0.1, maxZoom: 16, tap: false,
      zoomAnimation: isAnimated, fadeAnimation: isAnimated, inertia: isAnimated, scrollWheelZoom: false,
    });
    this.tooltip = L.tooltip({ direction: "top", offset: [0, -8], opacity: 1 });
    L.control.zoom({ position: "topright", zoomInTitle: say("zoomIn"), zoomOutTitle: say("zoomOut") }).addTo(this.map);
    if (setup.tiles) {
      // Leaflet takes the credit as markup.
      L.control.attribution({ prefix: false }).addTo(this.map);
      L.tileLayer(setup.tiles, { attribution: element("span", "", setup.credit ?? "").innerHTML }).addTo(this.map);
    }
    // The wheel scrolls the page past the map, until the map is clicked.
    container.addEventListener("focus", () => this.map.scrollWheelZoom.enable());
    container.addEventListener("blur", () => this.map.scrollWheelZoom.disable());
    container.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.tooltip.remove();
      if (event.key !== "Enter" || event.target !== container) return;
      const area = this.areas.find((each) => contains(each, this.map.getCenter()));
      if (area) choose(area);
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.paint(this.scale, this.selected));
  }

  /**
   * @param {Area[]} areas
   * @param {Area[]} states Their borders are drawn over the areas.
   */
  show(areas, states) {
    const isFirst = !this.group;
    this.group?.remove();
    this.tooltip.remove();
    this.areas = areas;
    this.shapes = areas.map((area) =>
      L.polygon(area.rings, { smoothFactor: 0.3, fillOpacity: setup.tiles ? 0.75 : 1, opacity: 1 })
        .on("click", () => this.choose(area))
        .on("mousemove", ({ latlng }) => this.describe(area, latlng))
        .on("mouseout", () => this.tooltip.remove()),
    );
    this.borders = states.map((state) => outline(state, { weight: this.container.clientWidth < 500 ? 0.5 : 0.9 }));
    this.group = L.featureGroup([...this.shapes, ...this.borders]);
    if (isFirst) {
      const bounds = this.group.getBounds();
      this.map.fitBounds(bounds.pad(0.02), { animate: false });
      this.map.setMinZoom(this.map.getBoundsZoom(bounds) - 1).setMaxBounds(bounds.pad(1));
    }
    this.group.addTo(this.map);
  }

  /**
   * @param {Scale | undefined} scale
   * @param {Area | undefined} selected
   */
  paint(scale, selected) {
    if (!scale) return;
    [this.scale, this.selected] = [scale, selected];
    const style = getComputedStyle(this.container);
    const read = (/** @type {string} */ name) => style.getPropertyValue(`--map-${name}`).trim();
    /** @type {Record<string, string | CanvasPattern>} */
    const fills = { unknown: hatching(read("sea"), read("hatch")) };
    const edge = { color: read("edge"), weight: this.areas.length > 500 ? 0.25 : 0.7 };
    for (const area of this.areas) {
      const colour = scale.colour(area);
      this.shapes[area.index].setStyle({ ...edge, fillColor: (fills[colour] ??= read(colour)) });
    }
    for (const border of this.borders) border.setStyle({ color: read("border") });
    for (const line of this.highlight) line.remove();
    // Two lines, so that one of them shows against any fill.
    const lines = [{ color: "#fff", weight: 5 }, { color: "#111", weight: 2.5 }];
    this.highlight = selected ? lines.map((line) => outline(selected, line).addTo(this.map)) : [];
  }

  /** @param {Area | undefined} area Without one, the whole map. */
  reveal(area) {
    const bounds = area ? area.rings.length && this.shapes[area.index].getBounds().pad(1) : this.group?.getBounds();
    if (bounds) this.map.fitBounds(bounds.pad(0.02), { animate: false });
  }

  /**
   * @param {Area} area
   * @param {L.Point} place
   */
  describe(area, place) {
    if (!matchMedia("(hover: hover)").matches) return;
    const content = element("div", "", element("strong", "", area.name), this.scale?.text(area) ?? "");
    this.tooltip.setLatLng(place).setContent(content).addTo(this.map);
  }
}

/**
 * @param {Area} area
 * @param {L.Style} style
 */
function outline(area, style) {
  return L.polygon(area.rings, { fill: false, interactive: false, smoothFactor: 0.3, ...style });
}

/**
 * Stripes, so that "no data" cannot be taken for a shade.
 * @param {string} ground
 * @param {string} ink
 */
function hatching(ground, ink) {
  const tile = Object.assign(document.createElement("canvas"), { width: 5, height: 5 });
  const pen = tile.getContext("2d");
  if (!pen) return ground;
  pen.fillStyle = ground;
  pen.fillRect(0, 0, 5, 5);
  pen.fillStyle = ink;
  for (let step = 0; step < 5; step++) pen.fillRect(step, 4 - step, 1, 1);
  return pen.createPattern(tile, "repeat") ?? ground;
}
