// The live map: a pin and a row of the list for each member who is sharing.
"use strict";

(() => {
  /** @typedef {{position: LivePosition, row: HTMLElement, pin?: L.Marker, halo?: L.Circle}} Entry */

  const map = window.markedMap;
  const list = /** @type {HTMLElement} */ (document.getElementById("positions"));
  const nobody = /** @type {HTMLElement} */ (document.getElementById("nobody"));
  const pattern = /** @type {HTMLTemplateElement} */ (document.getElementById("position"));
  const search = /** @type {HTMLInputElement | null} */ (document.getElementById("find"));
  const language = document.documentElement.lang;
  const ages = new Intl.RelativeTimeFormat(language, { style: "short" });
  const order = new Intl.Collator(language);
  const staleSeconds = Math.max(300, 3 * Number(list.dataset.interval));
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  // The view keeps everyone in sight until the viewer moves it.
  let isFitting = true;
  let frame = 0;

  /** @param {string} text */
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  /** @type {(entry: Entry) => Position} */
  const placeOf = ({ position }) => [position.fix.latitude, position.fix.longitude];

  /**
   * @param {HTMLElement} row
   * @param {string} name
   * @param {string | false} text
   */
  function show(row, name, text) {
    const part = row.querySelector(`[data-part=${name}]`);
    if (!part?.parentElement) return;
    part.parentElement.hidden = !text;
    if (part.textContent !== (text || "")) part.textContent = text || "";
  }

  /** @param {Entry} entry */
  function showAge({ position, row, pin }) {
    const seconds = Math.max(1, (window.livePage.now() - Date.parse(position.fix.time)) / 1000);
    /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
    const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
    const [unit, length] = units.find(([, each]) => seconds >= each) ?? ["second", 1];
    show(row, "age", ages.format(-Math.floor(seconds / length), unit));
    row.querySelector(".badge")?.toggleAttribute("hidden", seconds < staleSeconds);
    pin?.getElement()?.classList.toggle("muted", seconds >= staleSeconds);
  }

  /** @param {LivePosition} position */
  function add(position) {
    const { member, name } = position;
    const row = /** @type {HTMLElement} */ (pattern.content.children[0].cloneNode(true));
    row.dataset.name = name;
    row.querySelector("strong")?.append(name);
    const link = row.querySelector("a");
    if (link) Object.assign(link, { href: `?member=${member}` }).setAttribute("aria-label", `${link.textContent}: ${name}`);
    const next = [...list.children].find((other) => order.compare(other.getAttribute("data-name") ?? "", name) > 0);
    list.insertBefore(row, next ?? null);
    /** @type {Entry} */
    const entry = { position, row };
    const label = name.split(/\s+/, 2).map((word) => [...word][0]).join("").toUpperCase();
    entry.halo = map?.circle(placeOf(entry), 0);
    entry.pin = map?.pin(placeOf(entry), { label, title: name });
    entry.pin?.bindPopup(() => {
      const copy = document.createElement("div");
      copy.append(...row.cloneNode(true).childNodes);
      return copy;
    });
    entries.set(String(member), entry);
    return entry;
  }

  /** @param {string} id */
  function remove(id) {
    const entry = entries.get(id);
    for (const part of [entry?.row, entry?.pin, entry?.halo]) part?.remove();
    entries.delete(id);
    settleSoon();
  }

  /** @param {LivePosition} position */
  function move(position) {
    if (entries.get(String(position.member))?.position.name !== position.name) remove(String(position.member));
    const entry = Object.assign(entries.get(String(position.member)) ?? add(position), { position });
    const { latitude, longitude, accuracy, battery, speed } = position.fix;
    show(entry.row, "accuracy", accuracy !== undefined && `±${Math.round(accuracy)} m`);
    show(entry.row, "battery", battery !== undefined && `${Math.round(battery)}%`);
    show(entry.row, "speed", speed !== undefined && `${Math.round(speed * 3.6)} km/h`);
    show(entry.row, "place", `${latitude.toFixed(5)}, ${longitude.toFixed(5)}`);
    showAge(entry);
    entry.pin?.setLatLng(placeOf(entry));
    entry.halo?.setLatLng(placeOf(entry)).setRadius(accuracy ?? 0);
    settleSoon();
  }

  function settle() {
    frame = 0;
    const sought = fold(search?.value.trim() ?? "");
    for (const { row, position } of entries.values()) row.hidden = !fold(position.name).includes(sought);
    nobody.hidden = entries.size > 0;
    const places = [...entries.values()].filter(({ row }) => !row.hidden).map(placeOf);
    if (isFitting) map?.fit(places);
    else if (list.dataset.follows !== undefined && places.length) map?.leaflet.setView(places[0]);
  }

  /** Once for a burst of events. */
  function settleSoon() {
    if (!frame) frame = requestAnimationFrame(settle);
  }

  function fit() {
    isFitting = true;
    settle();
  }

  Object.assign(window.livePage.handlers, {
    position: move,
    "position-gone": remove,
    "position-start": () => {
      for (const id of entries.keys()) remove(id);
      list.replaceChildren();
      settleSoon();
    },
  });
  for (const gesture of ["pointerdown", "keydown"]) {
    document.getElementById("map")?.addEventListener(gesture, () => (isFitting = false), { capture: true });
  }
  search?.addEventListener("input", fit);
  document.getElementById("fit")?.addEventListener("click", fit);
  setInterval(() => entries.forEach(showAge), 1000);
})();
