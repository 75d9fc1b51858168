// The service worker. It stores the offline page and its assets when it is installed, and nothing afterwards.

const worker = /** @type {AppWorker} */ (/** @type {unknown} */ (self));
const { scope, version, icon, offline, assets } = worker.settings;
// The query names the language, so a change of language installs the worker again.
const offlinePage = offline + location.search;
const cacheName = `${scope} ${version} ${location.search}`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (request.mode === "navigate") {
    // A scope is a plain prefix, so "/campus" also covers "/campus-news".
    if (!`${url.pathname}/`.startsWith(`${scope}/`)) return;
    event.respondWith(fetch(request).catch(async () => (await stored(offlinePage)) ?? Response.error()));
  } else if (assets.includes(url.pathname + url.search)) {
    event.respondWith(stored(request.url).then((response) => response ?? fetch(request)));
  }
});

worker.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openLink(event.notification.data ?? scope));
});

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll([offlinePage, ...assets].map((url) => new Request(url, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope} `) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} url */
function stored(url) {
  return caches.match(url, { cacheName, ignoreVary: true });
}

/**
 * A message that arrives twice has the same tag, and so is shown once.
 * @param {PushedMessage} message
 */
function show(message) {
  const options = {
    body: message.text,
    icon,
    data: message.link,
    tag: message.topic ?? message.id,
    renotify: message.topic !== undefined,
    requireInteraction: message.urgency === "high",
  };
  return worker.registration.showNotification(message.title, options);
}

/** @param {string} link */
async function openLink(link) {
  const url = new URL(link, location.origin);
  const target = url.origin === location.origin ? url.href : scope;
  const windows = await worker.clients.matchAll({ type: "window" });
  const showing = windows.find((client) => client.url === target);
  await (showing ? showing.focus() : worker.clients.openWindow(target));
}
