// Shares this browser's position at the network's interval, on every page of the service, until it is stopped.
"use strict";

(() => {
  /** @typedef {Record<string, string | number | null>} Fix */

  const KEY = "cerca-sharing";
  const QUEUE_LIMIT = 1000;
  // It is the sign-in's own, so whoever signs in next in this tab does not inherit the choice or the queue.
  const token = document.querySelector("meta[name=form-token]")?.getAttribute("content");
  const panel = document.getElementById("browser-sharing");
  const startButton = document.getElementById("browser-start");
  const stopButton = document.getElementById("browser-stop");
  /** @type {{token: string, seconds: number, queue: Fix[]} | null} */
  let session = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  /** @type {{release(): Promise<void>} | undefined} */
  let wakeLock;
  if (!token) return;

  /** @param {string} state */
  function show(state) {
    for (const line of panel?.querySelectorAll("span") ?? []) line.hidden = line.dataset.state !== state;
    if (startButton) startButton.hidden = session !== null;
    if (stopButton) stopButton.hidden = session === null;
  }

  function save() {
    if (session) sessionStorage.setItem(KEY, JSON.stringify(session));
    else sessionStorage.removeItem(KEY);
  }

  function stop(state = "") {
    session = null;
    save();
    wakeLock?.release();
    show(state);
  }

  /** The lock ends whenever the page is hidden, and a low battery may refuse it. */
  async function keepAwake() {
    if (session && !document.hidden) wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  /** @returns {Promise<Fix | null>} */
  function locate() {
    return new Promise((resolve) => {
      navigator.geolocation.getCurrentPosition(
        ({ coords, timestamp }) => {
          const { latitude, longitude, accuracy, altitude, speed, heading } = coords;
          const time = new Date(timestamp).toISOString();
          resolve({ time, latitude, longitude, accuracy, altitude, speed, bearing: heading });
        },
        (error) => {
          if (error.code === error.PERMISSION_DENIED) stop("denied");
          resolve(null);
        },
        { enableHighAccuracy: true, maximumAge: 0, timeout: 30_000 },
      );
    });
  }

  /** @returns {Promise<number | null>} Per cent, where the browser tells. */
  async function battery() {
    const state = await navigator.getBattery?.().catch(() => undefined);
    return state ? Math.round(state.level * 100) : null;
  }

  /** @param {NonNullable<typeof session>} current */
  async function send(current) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 30_000);
    const reply = await fetch("/tracking/api/me/positions", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Form-Token": current.token },
      body: JSON.stringify({ fixes: current.queue }),
      signal: patience.signal,
    });
    if (reply.status === 401 || reply.status === 403) return stop();
    if (!reply.ok) throw new Error(`status ${reply.status}`);
    const receipt = await reply.json();
    if (!receipt.isSharing) return stop();
    Object.assign(current, { queue: [], seconds: receipt.intervalSeconds });
    // It keeps its room, or the button below would move from under a finger.
    document.getElementById("last-report")?.style.setProperty("visibility", "hidden");
    if (session) show("sending");
  }

  async function report() {
    if (!session) return;
    const began = Date.now();
    const [fix, level] = await Promise.all([locate(), battery()]);
    if (!session) return;
    if (fix) session.queue = [...session.queue, { ...fix, battery: level }].slice(-QUEUE_LIMIT);
    else show("seeking");
    save();
    if (session.queue.length) await send(session).catch(() => session && show("offline"));
    save();
    if (session) setTimeout(report, began + session.seconds * 1000 - Date.now());
  }

  // The form turns sharing on and loads the page again, which then starts.
  startButton?.addEventListener("submit", () => {
    session = { token, seconds: 30, queue: [] };
    save();
  });
  stopButton?.addEventListener("click", () => {
    stop();
    startButton?.querySelector("button")?.focus();
  });
  document.addEventListener("visibilitychange", keepAwake);

  if (session?.token !== token || panel?.dataset.sharing === "off") return stop();
  show("seeking");
  keepAwake();
  report();
})();
