// Keeps each element with `data-fresh` up to date, by fetching the page again every five seconds.
"use strict";

(() => {
  const period = 5000;
  const staleNotice = document.getElementById("stale");
  const pause = document.getElementById("pause");

  async function refresh() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 2 * period);
    const response = await fetch(location.href, { cache: "no-store", signal: patience.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const shown of document.querySelectorAll("[data-fresh]")) {
      const latest = page.getElementById(shown.id);
      // A link must not vanish from under the keyboard.
      if (!latest || latest.innerHTML === shown.innerHTML || shown.contains(document.activeElement)) continue;
      shown.replaceChildren(...latest.childNodes);
    }
  }

  async function tick() {
    if (document.hidden || pause?.getAttribute("aria-pressed") === "true") return;
    const isFresh = await refresh().then(() => true, () => false);
    if (staleNotice) staleNotice.hidden = isFresh;
  }

  function schedule() {
    setTimeout(() => tick().then(schedule), period);
  }

  pause?.addEventListener("click", () => {
    pause.setAttribute("aria-pressed", String(pause.getAttribute("aria-pressed") !== "true"));
  });
  document.getElementById("full-screen")?.addEventListener("click", () => {
    document.querySelector(".poster")?.requestFullscreen?.().catch(() => {});
  });
  document.addEventListener("visibilitychange", tick);
  schedule();
})();
