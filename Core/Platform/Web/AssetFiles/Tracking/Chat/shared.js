// What the chat's pages share. Unsent messages are kept in the browser, and sent in order from whichever is open.
"use strict";

(() => {
  const prefix = `cerca-chat/${document.getElementById("chat")?.dataset.me}/`;
  // The server remembers an id for at least this long, so a resend within it cannot double.
  const patience = 23 * 3600 * 1000;
  /** @type {Map<string, UnsentMessage>} */
  const unsent = new Map();
  let isFlushing = false;
  let failures = 0;
  let retry = 0;

  /** @type {Window["chat"]["call"]} */
  function call(path, body) {
    const token = document.querySelector("meta[name=form-token]")?.getAttribute("content") ?? "";
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), 20000);
    return fetch(`/tracking/api/chat/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Accept: "application/json", "Content-Type": "application/json", "X-Form-Token": token },
      body: body && JSON.stringify(body),
      signal: timeout.signal,
    });
  }

  /** @param {ParentNode} root */
  function showTimes(root) {
    for (const element of root.querySelectorAll("time")) {
      const time = new Date(element.dateTime);
      const dateStyle = time.toDateString() === new Date().toDateString() ? undefined : "medium";
      element.textContent = time.toLocaleString(document.documentElement.lang, { dateStyle, timeStyle: "short" });
    }
  }

  /**
   * Where storage is closed or full, a message lasts as long as the page.
   * @param {() => void} use
   */
  function withStorage(use) {
    try {
      use();
    } catch {}
    document.dispatchEvent(new Event("chat-unsent"));
  }

  /** @param {UnsentMessage} message */
  function keep(message) {
    unsent.set(message.clientID, message);
    withStorage(() => localStorage.setItem(prefix + message.clientID, JSON.stringify(message)));
  }

  /** @param {string} clientID */
  function forget(clientID) {
    unsent.delete(clientID);
    withStorage(() => localStorage.removeItem(prefix + clientID));
  }

  /** @type {Window["chat"]["send"]} */
  function send(partner, text) {
    const clientID = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
    keep({ clientID, partner, text, writtenAt: Date.now(), state: "sending" });
    flush();
  }

  /**
   * Throws if it should be tried again.
   * @param {UnsentMessage} message
   */
  async function deliver(message) {
    if (Date.now() - message.writtenAt > patience) return keep({ ...message, state: "stale" });
    const { clientID, text } = message;
    const reply = await call(`conversations/${message.partner}/messages`, { clientID, text });
    const detail = await reply.json();
    if ([400, 409, 413].includes(reply.status)) return keep({ ...message, state: "refused", reason: detail.detail });
    if (reply.ok) document.dispatchEvent(new CustomEvent("chat-sent", { detail }));
    // A 404 says that the other member has gone.
    else if (reply.status !== 404) throw new Error("not sent");
    forget(clientID);
  }

  const waiting = () => [...unsent.values()].filter((each) => ["sending", "unsent"].includes(each.state));

  async function flush() {
    if (isFlushing) return;
    isFlushing = true;
    clearTimeout(retry);
    try {
      while (waiting().length > 0) await deliver(waiting()[0]);
      failures = 0;
    } catch {
      for (const message of waiting()) keep({ ...message, state: "unsent" });
      retry = setTimeout(flush, Math.min(1000 * 2 ** failures++, 15000));
    }
    isFlushing = false;
  }

  withStorage(() => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    /** @type {UnsentMessage[]} */
    const kept = keys.map((key) => JSON.parse(localStorage[key]));
    for (const message of kept.sort((a, b) => a.writtenAt - b.writtenAt)) unsent.set(message.clientID, message);
  });
  window.addEventListener("online", flush);
  window.chat = { call, showTimes, unsent, send, forget, flush };
  showTimes(document);
})();
