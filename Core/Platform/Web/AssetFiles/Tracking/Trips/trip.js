// Draws a trip. Every point has its number, and those that would cover another wait until the map is zoomed in.
"use strict";

(() => {
  /** @typedef {{place: Position, number?: number, title: string, time: string, address: string, isRough: boolean}} Pin */

  /** Pixels between two pins, so that each can be touched. */
  const SPACING = 40;

  const map = window.trackingMap.create("map");
  const { member, pins: encoded } = document.getElementById("trip")?.dataset ?? {};
  if (!map || !encoded) return;
  const { leaflet, pin: addPin } = map;

  /** @type {Pin[]} */
  const pins = JSON.parse(encoded);
  const route = pins.filter((pin) => pin.number);
  const [first, last] = [route[0], route[route.length - 1]];
  const byImportance = [...new Set([first, last, ...pins.filter((pin) => !pin.number), ...route])];
  /** @type {Map<Pin, L.Marker>} */
  const shown = new Map();

  /** @param {Pin} pin */
  function show(pin) {
    const tone = !pin.number ? "warn" : pin === first ? "good" : pin === last ? "bad" : "plain";
    const marker = addPin(pin.place, {
      label: String(pin.number ?? "!"), title: pin.time, tone, lines: [pin.title, pin.time, pin.address],
    });
    marker.on("popupopen", () => refine(pin));
    shown.set(pin, marker);
  }

  /**
   * Asks for the street of the one point that was chosen.
   * @param {Pin} pin
   */
  async function refine(pin) {
    if (!pin.isRough) return;
    const line = [...document.querySelectorAll(".leaflet-popup-content > div > :last-child")].pop();
    const token = document.querySelector('meta[name="form-token"]')?.getAttribute("content") ?? "";
    const longitude = pin.place[1] - 360 * Math.round(pin.place[1] / 360);
    const reply = await fetch("/tracking/api/addresses", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Form-Token": token },
      body: JSON.stringify({ latitude: pin.place[0], longitude, member: Number(member) }),
    }).catch(() => null);
    if (!reply?.ok || !line) return;
    const { text, source } = await reply.json();
    Object.assign(pin, { address: text, isRough: source !== "nominatim" });
    line.textContent = text;
  }

  /**
   * Pins that are drawn stay while the map is dragged, so that an open one does not close.
   * @param {boolean} afresh
   */
  function draw(afresh) {
    if (afresh) {
      shown.forEach((marker) => marker.remove());
      shown.clear();
    }
    const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (document.getElementById("map"));
    const taken = [...shown.keys()].map((pin) => leaflet.latLngToContainerPoint(pin.place));
    const added = new Set();
    for (const pin of byImportance) {
      const { x, y } = leaflet.latLngToContainerPoint(pin.place);
      if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) continue;
      if (taken.some((other) => Math.hypot(other.x - x, other.y - y) < SPACING)) continue;
      taken.push({ x, y });
      added.add(pin);
    }
    // In the trip's order, which is then the keyboard's.
    pins.filter((pin) => added.has(pin)).forEach(show);
  }

  // A trip across the 180th meridian goes on past it, and not back around the world.
  let previous = first.place[1];
  for (const pin of pins) {
    pin.place[1] += 360 * Math.round((previous - pin.place[1]) / 360);
    if (pin.number) previous = pin.place[1];
  }

  map.line(route.map((pin) => pin.place));
  map.fit(pins.map((pin) => pin.place));
  leaflet.on("zoomend", () => draw(true));
  leaflet.on("moveend", () => draw(false));
  draw(true);
})();
