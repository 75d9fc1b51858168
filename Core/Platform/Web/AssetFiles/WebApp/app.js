// What every page of an installable app loads first.
"use strict";

(() => {
  const workerLink = document.querySelector("meta[name=service-worker]");
  if (workerLink instanceof HTMLMetaElement && "serviceWorker" in navigator) {
    // It is refused in some private windows, where the pages work without it.
    navigator.serviceWorker.register(workerLink.content, { scope: workerLink.dataset.scope }).catch(() => {});
  }

  window.followEvents = (url, handlers) => {
    const address = new URL(url, location.href);
    const state = document.documentElement.dataset;
    /** @type {EventSource | undefined} */
    let source;
    let retry = 0;
    let failures = 0;

    function stop() {
      clearTimeout(retry);
      source?.close();
    }

    /** @param {MessageEvent<string>} event */
    function receive(event) {
      if (event.lastEventId) address.searchParams.set("after", event.lastEventId);
      if (event.type === "ready") [state.live, failures] = ["on", 0];
      if (event.type === "end") stop();
      const handler = handlers[event.type];
      if (handler) handler(JSON.parse(event.data));
      else if (event.type === "reload" || event.type === "end") location.reload();
    }

    // The browser's own retries end at the first error page, which a proxy gives while a server restarts.
    function reconnect() {
      stop();
      state.live = "off";
      const wait = Math.min(500 * 2 ** failures++, 15000);
      retry = setTimeout(connect, wait * (1 + Math.random()));
    }

    function connect() {
      source = new EventSource(address);
      source.onerror = reconnect;
      for (const name of new Set(["ready", "reload", "end", ...Object.keys(handlers)])) {
        source.addEventListener(name, receive);
      }
    }

    connect();
    return stop;
  };
})();
