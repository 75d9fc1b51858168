// The SOS button. The call goes at once, and its position follows if one can be had. Both are tried until they arrive.
"use strict";

(() => {
  const unsent = /** @type {HTMLElement} */ (document.getElementById("sos-unsent"));
  /** @param {Document} page */
  const tokenOf = (page) => page.querySelector("meta[name=form-token]")?.getAttribute("content") ?? "";
  let token = tokenOf(document);

  /**
   * A page that was open before the latest sign-in has an old token. Loading it again would drop the call unnoticed.
   * @param {AbortSignal} signal
   */
  async function renewToken(signal) {
    const reply = await fetch(location.pathname, { headers: { Accept: "text/html" }, signal });
    if (reply.status >= 500) return;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (page.getElementById("sos")) token = tokenOf(page);
    // The sign-in has ended, and the page that loads says so.
    else location.reload();
  }

  /**
   * False if it is worth trying again.
   * @param {object} call
   */
  async function attempt(call) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 10_000);
    const reply = await fetch("/tracking/api/sos", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Form-Token": token },
      body: JSON.stringify(call),
      signal: patience.signal,
    }).catch(() => null);
    if (reply?.status === 401 || reply?.status === 403) await renewToken(patience.signal).catch(() => {});
    return reply?.ok === true;
  }

  /**
   * @param {object} call
   * @param {() => void} onFailure
   */
  async function deliver(call, onFailure) {
    while (!(await attempt(call))) {
      onFailure();
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
    unsent.hidden = true;
    window.livePage.refresh();
  }

  // On the window, so that the form's question has been asked by then.
  window.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !(event.target instanceof Element) || !event.target.closest("#sos")) return;
    event.preventDefault();
    // The same time makes all of these one call.
    const time = new Date(window.livePage.now()).toISOString();
    deliver({ time }, () => (unsent.hidden = false));
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude, longitude, accuracy } }) => deliver({ time, latitude, longitude, accuracy }, () => {}),
      () => {},
      { enableHighAccuracy: true, maximumAge: 30_000, timeout: 120_000 },
    );
  });
})();
