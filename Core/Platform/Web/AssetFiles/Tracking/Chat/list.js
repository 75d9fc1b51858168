// Keeps the list of conversations current, by reading the page again at most once a second.
"use strict";

(() => {
  const root = document.getElementById("chat");
  let isStale = false;
  let isReading = false;

  async function read() {
    const reply = await fetch(location.href, { headers: { Accept: "text/html" } });
    if (!reply.ok) throw new Error("not read");
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector(".chat-list");
    const shown = root?.querySelector(".chat-list");
    if (!fresh || !shown) return;
    const focused = shown.querySelector("a:focus")?.getAttribute("href");
    window.chat.showTimes(fresh);
    shown.replaceWith(fresh);
    for (const link of fresh.querySelectorAll("a")) if (link.getAttribute("href") === focused) link.focus();
    if (fresh.children.length > 1) root?.querySelector(".empty")?.remove();
  }

  async function refresh() {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale) {
      isStale = false;
      await read().catch(() => (isStale = true));
      await new Promise((resume) => setTimeout(resume, 1000));
    }
    isReading = false;
  }

  window.followEvents(`/tracking/api/chat/live?after=${root?.dataset.cursor}`, {
    ready: window.chat.flush,
    message: refresh,
    read: refresh,
    erased: refresh,
    reload: refresh,
  });
})();
