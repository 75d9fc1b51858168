// Keeps a page up to date. At each event it loads the page again, and replaces the regions that have changed.
"use strict";

(() => {
  const root = document.getElementById("live");
  const news = document.getElementById("news");
  if (!root || !news) return;
  const skew = Date.parse(root.dataset.now ?? "") - Date.now();
  const times = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  /** What the server last sent for each region. */
  const sent = new Map([...document.querySelectorAll("[data-region]")].map((each) => [each.id, each.innerHTML]));
  let [isLoading, isStale] = [false, false];

  /**
   * What tells a control from the others, before and after its region is replaced.
   * @param {Element} control
   */
  function identity(control) {
    return `${control.tagName} ${control.getAttribute("href") ?? control.closest("form")?.getAttribute("action")}`;
  }

  /**
   * Whoever is typing or tabbing in it keeps their place.
   * @param {Element} region
   * @param {Element} fresh
   */
  function replace(region, fresh) {
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    const [search, freshSearch] = [region.querySelector("form.search"), fresh.querySelector("form.search")];
    if (search) freshSearch?.replaceWith(search);
    for (const time of fresh.querySelectorAll("time[data-local]")) {
      time.textContent = times.format(new Date(time.getAttribute("datetime") ?? ""));
    }
    region.replaceChildren(...fresh.childNodes);
    const controls = [...region.querySelectorAll("a, button, input:not([type=hidden])")];
    const twin = focused && controls.find((each) => identity(each) === identity(focused));
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  }

  async function load() {
    const reply = await fetch(location.pathname + location.search, { headers: { Accept: "text/html" } });
    if (reply.status >= 500) throw new Error(`status ${reply.status}`);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    // The viewer was signed out, or what the page showed is gone.
    if (!page.getElementById("live")) return location.reload();
    for (const region of document.querySelectorAll("[data-region]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh || fresh.innerHTML === sent.get(region.id)) continue;
      sent.set(region.id, fresh.innerHTML);
      replace(region, fresh);
    }
    document.dispatchEvent(new Event("live-refreshed"));
  }

  /** A burst of events costs a load or two a second, and one that fails is tried again. */
  async function refresh() {
    isStale = true;
    if (isLoading) return;
    isLoading = true;
    while (isStale) {
      isStale = false;
      const hasLoaded = await load().then(() => true, () => false);
      isStale ||= !hasLoaded;
      await new Promise((resolve) => setTimeout(resolve, hasLoaded ? 500 : 3000));
    }
    isLoading = false;
  }

  /** @param {string | undefined} words For a screen reader. */
  const announce = (words) => () => {
    news.replaceChildren(words ?? "");
    refresh();
  };

  // Every live page shows calls for help, but not every one lists check-ins.
  const checkIn = sent.has("check-ins") ? announce(news.dataset.checkIn) : () => {};
  const handlers = { "check-in": checkIn, alert: announce(news.dataset.alert), erased: refresh, reload: refresh };
  window.livePage = { now: () => Date.now() + skew, refresh, handlers };
  document.addEventListener("DOMContentLoaded", () => window.followEvents(root.dataset.url ?? "", handlers));
})();
