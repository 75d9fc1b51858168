// The first step of a check-in: reads the position, and goes on to its address.
"use strict";

(() => {
  const [finder, seeking, notFound] = ["finder", "seeking", "not-found"].map(
    (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
  );
  const form = /** @type {HTMLFormElement} */ (document.querySelector("#typed form"));
  let isWanted = false;

  /** @param {GeolocationPosition} position */
  function proceed({ coords }) {
    seeking.hidden = true;
    if (!isWanted) return;
    const values = { latitude: coords.latitude.toFixed(6), longitude: coords.longitude.toFixed(6), accuracy: coords.accuracy };
    for (const [name, value] of Object.entries(values)) form[name].value = value;
    form.submit();
  }

  function locate() {
    [isWanted, seeking.hidden, notFound.hidden] = [true, false, true];
    const fail = () => ([seeking.hidden, notFound.hidden] = [true, false]);
    navigator.geolocation.getCurrentPosition(proceed, fail, { enableHighAccuracy: true, timeout: 20_000 });
  }

  // Someone who has begun to say where they are is not interrupted.
  document.addEventListener("input", () => {
    [isWanted, seeking.hidden, form.accuracy.value] = [false, true, ""];
  });
  document.getElementById("locate")?.addEventListener("click", locate);

  // Nor is someone sent forward again who has just come back from the address.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (finder.dataset.atOnce !== undefined && !location.hash && visit?.type !== "back_forward") locate();
})();
