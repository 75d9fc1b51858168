// The form of a place: a click on the map fills in the position, and the map shows the circle that the form holds.
"use strict";

(() => {
  const map = window.markedMap;
  const here = /** @type {HTMLElement} */ (document.getElementById("here"));
  const [latitude, longitude, radius] = ["latitude", "longitude", "radius"].map(
    (name) => /** @type {HTMLInputElement} */ (document.querySelector(`#place input[name=${name}]`)),
  );
  /** @type {L.Layer[]} */
  let layers = [];

  /** @param {boolean} shouldFit */
  function draw(shouldFit) {
    const [north, east, metres] = [latitude, longitude, radius].map(({ value }) => parseFloat(value.replace(",", ".")));
    for (const layer of layers) layer.remove();
    if (!map || !(Math.abs(north) <= 90 && Math.abs(east) <= 180 && metres > 0)) return;
    layers = [map.circle([north, east], metres), map.pin([north, east], { label: "+", title: `${north}, ${east}` })];
    const reach = metres / 55_000;
    if (shouldFit) map.fit([[north - reach, east - reach], [north + reach, east + reach]]);
  }

  /**
   * @param {number} north
   * @param {number} east It may be from a copy of the world to either side.
   */
  function choose(north, east) {
    latitude.value = north.toFixed(6);
    longitude.value = (east - 360 * Math.round(east / 360)).toFixed(6);
  }

  map?.leaflet.on("click", ({ latlng }) => {
    choose(latlng.lat, latlng.lng);
    draw(Math.abs(latlng.lng) > 180);
  });
  here.addEventListener("click", () => {
    const state = document.getElementById("here-state");
    state?.replaceChildren();
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        choose(coords.latitude, coords.longitude);
        draw(true);
      },
      () => state?.replaceChildren(here.dataset.failed ?? ""),
      { enableHighAccuracy: true, timeout: 20_000 },
    );
  });
  for (const field of [latitude, longitude, radius]) field.addEventListener("input", () => draw(true));
  document.addEventListener("DOMContentLoaded", () => draw(true));
})();
