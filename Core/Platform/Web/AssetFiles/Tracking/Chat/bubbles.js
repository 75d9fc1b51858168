// Draws a conversation's messages. What people wrote only ever goes into textContent.
"use strict";

(() => {
  const page = /** @type {HTMLElement} */ (document.getElementById("chat")).dataset;
  const list = /** @type {HTMLElement} */ (document.getElementById("messages"));
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("bubble"));
  let seenUpTo = Number(page.partnerRead);

  /**
   * @param {Element} bubble
   * @param {string} selector
   * @param {string | undefined} text
   */
  function fill(bubble, selector, text) {
    const part = bubble.querySelector(selector);
    if (part && part.textContent !== text) part.textContent = text ?? "";
  }

  /**
   * @param {string} clientID
   * @param {string} text
   * @param {string} time
   */
  function make(clientID, text, time) {
    const bubble = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    bubble.dataset.client = clientID;
    fill(bubble, "p", text);
    bubble.querySelector("time")?.setAttribute("datetime", time);
    window.chat.showTimes(bubble);
    return bubble;
  }

  /** @param {Element} bubble */
  const idOf = (bubble) => Number(bubble.getAttribute("data-id"));

  /** @param {Element} bubble */
  const showState = (bubble) => fill(bubble, ".chat-state", idOf(bubble) <= seenUpTo ? page.seen : page.sent);

  /** @param {ChatMessage} message */
  function add(message) {
    if (list.querySelector(`[data-id="${message.id}"]`)) return;
    const bubble = make(message.clientID, message.text, message.time);
    Object.assign(bubble.dataset, { id: message.id, sender: message.sender });
    fill(bubble, "strong", message.senderName);
    bubble.querySelector("button")?.remove();
    if (String(message.sender) === page.me) {
      bubble.className = "own";
      showState(bubble);
    }
    list.insertBefore(bubble, [...list.children].find((other) => idOf(other) > message.id) ?? null);
  }

  /** @param {number} upTo */
  function markSeen(upTo) {
    seenUpTo = Math.max(seenUpTo, upTo);
    list.querySelectorAll(".own").forEach(showState);
  }

  /** @type {Window["chatBubbles"]["showUnsent"]} */
  function showUnsent(messages, takeBack) {
    const unsentList = /** @type {HTMLElement} */ (document.getElementById("unsent"));
    // One that has arrived may still lack its acknowledgement.
    const shown = messages.filter((each) => !list.querySelector(`.own[data-client="${each.clientID}"]`));
    for (const bubble of unsentList.querySelectorAll("li")) {
      if (!shown.some((each) => each.clientID === bubble.dataset.client)) bubble.remove();
    }
    for (const message of shown) {
      const bubble =
        unsentList.querySelector(`[data-client="${message.clientID}"]`) ??
        unsentList.appendChild(make(message.clientID, message.text, new Date(message.writtenAt).toISOString()));
      bubble.className = `own ${message.state}`;
      fill(bubble, ".chat-state", message.reason ?? page[message.state]);
      const button = bubble.querySelector("button");
      if (button) button.onclick = () => takeBack(message);
    }
  }

  window.chatBubbles = { add, markSeen, showUnsent };
})();
