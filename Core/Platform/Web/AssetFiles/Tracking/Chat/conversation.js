// Makes a conversation live: sending, receiving, read marks and earlier pages.
"use strict";

(() => {
  const { chat, chatBubbles: bubbles } = window;
  const root = /** @type {HTMLElement} */ (document.getElementById("chat"));
  const scroller = /** @type {HTMLElement} */ (root.querySelector(".chat-scroll"));
  const box = /** @type {HTMLTextAreaElement} */ (root.querySelector("textarea"));
  const earlier = document.getElementById("earlier");
  const me = Number(root.dataset.me);
  const partner = root.dataset.with ?? "";
  const path = `conversations/${partner}`;
  let readUpTo = Number(root.dataset.read);
  let isMarking = false;

  // The list is laid out from the bottom, where scrollTop is 0.
  const isAtEnd = () => scroller.scrollTop > -60;

  /** @param {ChatMessage} message */
  function receive(message) {
    const other = message.recipient === me ? message.sender : message.recipient;
    if (String(other ?? "network") !== partner) return;
    const wasAtEnd = isAtEnd();
    bubbles.add(message);
    showUnsent();
    if (wasAtEnd) scroller.scrollTop = 0;
    markRead();
  }

  function showUnsent() {
    const own = [...chat.unsent.values()].filter((each) => each.partner === partner);
    bubbles.showUnsent(own, (message) => {
      box.value = [box.value, message.text].filter(Boolean).join("\n");
      chat.forget(message.clientID);
      box.focus();
    });
  }

  // Only others' messages count. They come in order, whereas the reply to one's own may overtake them.
  async function markRead() {
    const last = [...root.querySelectorAll("#messages > :not(.own)")].pop();
    const upTo = Number(last?.getAttribute("data-id") ?? 0);
    if (isMarking || upTo <= readUpTo || document.hidden || !isAtEnd()) return;
    isMarking = true;
    const reply = await chat.call(`${path}/read`, { upTo }).catch(() => null);
    if (reply?.ok) readUpTo = upTo;
    setTimeout(
      () => {
        isMarking = false;
        markRead();
      },
      reply?.ok ? 500 : 5000,
    );
  }

  /** @param {Event} event */
  async function showEarlier(event) {
    event.preventDefault();
    const first = root.querySelector("#messages > li")?.getAttribute("data-id");
    const reply = await chat.call(first ? `${path}?before=${first}` : path).catch(() => null);
    if (!reply?.ok) return;
    /** @type {{messages: ChatMessage[], hasEarlier: boolean}} */
    const history = await reply.json();
    history.messages.forEach(bubbles.add);
    if (history.hasEarlier) return;
    scroller.focus();
    earlier?.remove();
  }

  /** A draft outlasts a reload, which the server may ask for. */
  function keepDraft() {
    const key = `cerca-draft/${me}/${partner}`;
    box.value ||= sessionStorage.getItem(key) ?? "";
    window.addEventListener("pagehide", () => sessionStorage.setItem(key, box.value));
  }

  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.value.trim()) chat.send(partner, box.value.trim());
    box.value = "";
    box.focus();
    scroller.scrollTop = 0;
  });
  box.addEventListener("keydown", (event) => {
    // A phone's keyboard has no Shift+Enter, so there Enter starts a line.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });
  earlier?.addEventListener("click", showEarlier);
  scroller.addEventListener("scroll", markRead, { passive: true });
  document.addEventListener("visibilitychange", markRead);
  document.addEventListener("chat-unsent", showUnsent);
  document.addEventListener("chat-sent", (event) => receive(/** @type {CustomEvent} */ (event).detail));

  window.followEvents(`/tracking/api/chat/live?after=${root.dataset.cursor}`, {
    ready: chat.flush,
    message: receive,
    read(mark) {
      if (String(mark.reader) === partner) bubbles.markSeen(mark.upTo);
    },
    erased({ member }) {
      if (String(member) === partner) location.replace("/tracking/chat");
      for (const bubble of root.querySelectorAll(`[data-sender="${member}"]`)) bubble.remove();
    },
  });
  showUnsent();
  markRead();
  try {
    keepDraft();
  } catch {
    // Storage is closed to the page.
  }
})();
