// Keeps check-ins and check-outs on the phone until the server has answered them.
"use strict";

/**
 * @typedef {object} QueuedStep
 * @property {"check-in" | "check-out"} kind
 * @property {string} [code]
 * @property {string} at By this phone's clock, which the server corrects by `sentAt`.
 * @property {string | null} person Who last used the app here. Nobody else's sign-in sends it.
 */

(() => {
  const box = document.getElementById("check-in-queue");
  if (!box) return;
  const status = box;
  const prefix = "cerca-check-in ";
  const personKey = "cerca-campus-person";
  const longestWait = 7 * 24 * 3600 * 1000;
  const token = document.querySelector("meta[name=form-token]")?.getAttribute("content");
  const { person, waiting = "", sent = "", refused = "", checkIn = "", checkOut = "" } = status.dataset;
  /** @type {HTMLElement[]} */
  const news = [];
  /** The key of what was just confirmed on this page. */
  let awaited = "";
  let sending = Promise.resolve();
  // A browser with no network can still reach a server on its own machine, as it just has.
  const needsNetwork = navigator.onLine || !token;
  const isOffline = () => needsNetwork && !navigator.onLine;

  try {
    if (person) localStorage.setItem(personKey, person);
    show();
  } catch {
    return; // With no storage, the forms post as usual.
  }

  /**
   * Each has a key of its own, so that two tabs cannot overwrite each other's. The keys sort by time.
   * @returns {[string, QueuedStep][]}
   */
  function steps() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.sort().flatMap((key) => {
      /** @type {QueuedStep} */
      const step = JSON.parse(localStorage.getItem(key) ?? "{}");
      if (step.person === null || step.person === localStorage.getItem(personKey)) return [[key, step]];
      if (!(Date.now() - Date.parse(step.at) < longestWait)) localStorage.removeItem(key);
      return [];
    });
  }

  /** @param {QueuedStep} step */
  function describe(step) {
    const time = new Date(step.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    return `${step.kind === "check-in" ? checkIn : checkOut}, ${time}`;
  }

  /**
   * @param {string} tag
   * @param {string} text
   * @param {string} [className]
   */
  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function show() {
    const items = steps().map(([, step]) => element("li", describe(step)));
    const notice = element("div", waiting, "notice warn");
    notice.appendChild(element("ul", "")).append(...items);
    status.replaceChildren(...news, ...(items.length ? [notice] : []));
  }

  /**
   * False if it must wait: for signal, a sign-in, consent or the server.
   * @param {string} key
   * @param {QueuedStep} step
   */
  async function send(key, step) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 10000);
    const response = await fetch(`/campus/api/me/${step.kind}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Form-Token": token ?? "" },
      body: JSON.stringify({ code: step.code, at: step.at, sentAt: new Date().toISOString() }),
      signal: patience.signal,
    });
    if (![200, 400].includes(response.status)) return false;
    const answer = await response.json();
    localStorage.removeItem(key);
    if (!response.ok) {
      const reason = String(answer.detail).replace(/^\w+: /, "");
      news.push(element("p", `${refused} ${describe(step)}. ${reason}`, "notice bad"));
    } else if (key === awaited) {
      location.assign(answer.stay ? `/campus/me/stays/${answer.stay.id}` : "/campus/me/stays");
    } else if (!news.some((notice) => notice.textContent === sent)) {
      news.push(element("p", sent, "notice good"));
    }
    return true;
  }

  async function sendAll() {
    const before = news.length;
    for (const [key, step] of steps()) {
      if (!(await send(key, step).catch(() => false))) break;
    }
    show();
    if (news.length > before) await refreshStays().catch(() => {});
  }

  /** What the page says of their stays is now out of date. */
  async function refreshStays() {
    const shown = document.getElementById("own-stays");
    if (!shown) return;
    const text = await (await fetch(location.href, { cache: "no-store" })).text();
    const latest = new DOMParser().parseFromString(text, "text/html").getElementById(shown.id);
    if (latest) shown.replaceChildren(...latest.childNodes);
  }

  function flush() {
    if (token && !isOffline()) sending = sending.then(sendAll);
    else show();
  }

  /** The offline page has no form token, so it gives way to a page that has. */
  async function leaveOfflinePage() {
    const response = await fetch("/healthz", { cache: "no-store" }).catch(() => undefined);
    if (response?.ok) location.assign("/campus");
  }

  function retry() {
    if (isOffline() || !steps().length) return;
    if (token) flush();
    else leaveOfflinePage();
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    // A typed code leads to its room's page, which cannot be had without signal.
    const isStranded = isOffline() && form.closest("[data-typed-code]") !== null;
    const kind = isStranded ? "check-in" : form.closest("[data-queue]")?.getAttribute("data-queue");
    if (kind !== "check-in" && kind !== "check-out") return;
    const code = new FormData(form).get("code")?.toString();
    /** @type {QueuedStep} */
    const step = { kind, code, at: new Date().toISOString(), person: localStorage.getItem(personKey) };
    awaited = `${prefix}${step.at} ${kind}`;
    localStorage.setItem(awaited, JSON.stringify(step));
    event.preventDefault();
    flush();
  });

  // The offline page is shown at the address that was scanned.
  const scanned = location.pathname.match(/^\/campus\/r\/([\w-]+)/);
  const field = document.querySelector("[data-queue] input[type=text][name=code]");
  if (scanned && field instanceof HTMLInputElement) field.value = scanned[1];

  window.addEventListener("online", retry);
  setInterval(retry, 20000);
  flush();
})();
