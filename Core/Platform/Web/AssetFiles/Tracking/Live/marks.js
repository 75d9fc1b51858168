// Draws on the page's map whatever its text marks: numbered pins, and named circles.
"use strict";

(() => {
  const map = (window.markedMap = window.trackingMap.create("map"));
  /** @type {L.Layer[]} */
  let layers = [];
  let drawn = "";

  function draw() {
    const marks = [...document.querySelectorAll("span[data-mark]")].filter((each) => each instanceof HTMLElement);
    const state = marks.map((mark) => JSON.stringify(/** @type {HTMLElement} */ (mark).dataset)).join();
    if (!map || state === drawn) return;
    drawn = state;
    for (const layer of layers) layer.remove();
    layers = [];
    /** @type {Position[]} */
    const extent = [];
    for (const mark of /** @type {HTMLElement[]} */ (marks).reverse()) {
      const [latitude, longitude, radius] = [mark.dataset.latitude, mark.dataset.longitude, mark.dataset.radius].map(Number);
      const [label, title] = [mark.dataset.mark, mark.textContent ?? ""];
      const reach = radius / 111_000;
      extent.push([latitude - reach, longitude - reach], [latitude + reach, longitude + reach]);
      const circle = radius ? map.circle([latitude, longitude], radius) : null;
      if (circle) layers.push(circle);
      if (label) {
        const lines = mark.children.length ? [...mark.children].map((line) => line.textContent ?? "") : [title];
        layers.push(map.pin([latitude, longitude], { label, title, lines, tone: label === "!" ? "bad" : "plain" }));
      } else {
        const name = Object.assign(document.createElement("span"), { textContent: title });
        circle?.bindTooltip(name, { permanent: true, direction: "top", offset: [0, -12] });
      }
    }
    map.fit(extent);
  }

  // By then the times that the pins quote are in the reader's zone.
  document.addEventListener("DOMContentLoaded", draw);
  document.addEventListener("live-refreshed", draw);
})();
