// Turns notifications on in this browser.
"use strict";

document.addEventListener("DOMContentLoaded", async () => {
  const found = document.getElementById("push");
  if (!found) return;
  const panel = found;
  const base64 = (panel.dataset.key ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const siteKey = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

  /** @param {"unsupported" | "blocked" | "failed" | "on" | "off"} state */
  function show(state) {
    for (const part of panel.querySelectorAll("[data-state]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-state")?.split(" ").includes(state));
    }
  }

  /**
   * The list's mark for this browser, if the site knows it.
   * @param {PushSubscription} subscription
   */
  async function mark(subscription) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
    const id = Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
    return document.querySelector(`[data-subscription="${id}"]`);
  }

  /** @param {PushSubscription} subscription */
  function register(subscription) {
    const headers = {
      "Content-Type": "application/json",
      "Accept-Language": document.documentElement.lang,
      "X-Form-Token": document.querySelector("meta[name=form-token]")?.getAttribute("content") ?? "",
    };
    return fetch(panel.dataset.url ?? "", { method: "POST", headers, body: JSON.stringify(subscription) });
  }

  async function turnOn() {
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
    const { pushManager } = await navigator.serviceWorker.ready;
    // One that is left over may have expired, or be for another key or another person.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey });
    const reply = await register(subscription);
    if (reply.ok) return location.assign(location.pathname.replace(/\/(test|topics)$/, ""));
    const message = panel.querySelector("p[data-state=failed]");
    if (message) message.textContent = (await reply.json()).detail;
    show("failed");
  }

  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) return show("unsupported");
  if (Notification.permission === "denied") return show("blocked");
  const button = panel.querySelector("button");
  button?.addEventListener("click", async () => {
    button.disabled = true;
    await turnOn().catch(() => show("failed"));
    button.disabled = false;
  });
  show("off");

  const registration = await navigator.serviceWorker.ready;
  const subscription = await registration.pushManager.getSubscription().catch(() => null);
  const own = subscription && (await mark(subscription));
  if (!subscription || !own) return;
  own.removeAttribute("hidden");
  show("on");
  // This renews it, in the language that they read now.
  await register(subscription).catch(() => {});
});
