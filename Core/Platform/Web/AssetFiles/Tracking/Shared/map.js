// The map of trips, check-ins and live positions. With no tile server it draws a grid of degrees instead.
"use strict";

window.trackingMap = (() => {
  /**
   * @param {string} tag
   * @param {string} text
   */
  function element(tag, text) {
    return Object.assign(document.createElement(tag), { textContent: text });
  }

  /**
   * A round number of degrees that cuts a span into a few parts.
   * @param {number} span
   */
  function gridStep(span) {
    const power = 10 ** Math.floor(Math.log10(span / 4));
    return power * ([1, 2, 5].find((factor) => span / (power * factor) <= 5) ?? 10);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  function gridLines(from, to) {
    if (!(to > from)) return [];
    const step = gridStep(to - from);
    const digits = Math.max(0, -Math.floor(Math.log10(step)));
    const lines = [];
    for (let index = Math.ceil(from / step); index * step <= to; index++) {
      lines.push({ degrees: index * step, label: `${(index * step).toFixed(digits)}°` });
    }
    return lines;
  }

  /**
   * @param {L.Map} map
   * @param {HTMLElement} container
   */
  function addGrid(map, container) {
    const grid = Object.assign(document.createElement("div"), { className: "map-grid" });
    grid.setAttribute("aria-hidden", "true");
    container.prepend(grid);
    const draw = () => {
      const bounds = map.getBounds();
      const parallels = gridLines(Math.max(bounds.getSouth(), -85), Math.min(bounds.getNorth(), 85)).map((line) => {
        const rule = Object.assign(element("span", line.label), { className: "parallel" });
        rule.style.top = `${map.latLngToContainerPoint([line.degrees, 0]).y}px`;
        return rule;
      });
      const meridians = gridLines(bounds.getWest(), bounds.getEast()).map((line) => {
        const rule = Object.assign(element("span", line.label), { className: "meridian" });
        rule.style.left = `${map.latLngToContainerPoint([0, line.degrees]).x}px`;
        return rule;
      });
      grid.replaceChildren(...parallels, ...meridians);
    };
    map.on("move zoom resize", draw);
    draw();
  }

  /** @param {HTMLElement} container */
  function open(container) {
    const { tiles, credit, zoomIn, zoomOut } = container.dataset;
    const isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const map = L.map(container, {
      zoomControl: false, attributionControl: false, minZoom: 1, maxZoom: 19, tap: false, scrollWheelZoom: false,
      zoomAnimation: isAnimated && Boolean(tiles), fadeAnimation: false, inertia: isAnimated,
    }).setView([0, 0], 1);
    L.control.zoom({ position: "topright", zoomInTitle: zoomIn, zoomOutTitle: zoomOut }).addTo(map);
    new L.Control.Scale({ imperial: false }).addTo(map);
    addGrid(map, container);
    if (tiles) {
      // Leaflet takes the credit as markup.
      L.control.attribution({ prefix: false }).addTo(map);
      L.tileLayer(tiles, { maxZoom: 19, attribution: element("span", credit ?? "").innerHTML }).addTo(map);
    }
    // The wheel scrolls the page past the map, until the map is clicked.
    container.addEventListener("focus", () => map.scrollWheelZoom.enable());
    container.addEventListener("blur", () => map.scrollWheelZoom.disable());
    return map;
  }

  /**
   * @param {L.Map} map
   * @param {Position} place
   * @param {PinOptions} options
   */
  function pin(map, place, { label, title, tone = "plain", lines }) {
    const icon = L.divIcon({ className: `map-pin ${tone}`, html: element("span", label), iconSize: [28, 28] });
    const marker = L.marker(place, { icon, title, riseOnHover: true }).addTo(map);
    marker.getElement()?.setAttribute("role", "button");
    marker.getElement()?.setAttribute("aria-label", `${label}: ${title}`);
    if (lines) {
      const content = document.createElement("div");
      content.append(...lines.map((line, index) => element(index === 0 ? "strong" : "div", line)));
      marker.bindPopup(content);
    }
    return marker;
  }

  return {
    create(id) {
      const container = document.getElementById(id);
      if (!container) return null;
      const map = open(container);
      return {
        leaflet: map,
        pin: (place, options) => pin(map, place, options),
        line: (places) => L.polyline(places, { className: "map-line", interactive: false }).addTo(map),
        circle: (place, radius) => L.circle(place, { radius, className: "map-circle", interactive: false }).addTo(map),
        fit(places) {
          if (places.length) map.fitBounds(L.latLngBounds(places), { padding: [40, 40], maxZoom: 17, animate: false });
        },
      };
    },
  };
})();
