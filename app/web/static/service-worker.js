// Keeps what the page starts from, so that it opens at once and offline, and shows pushed notices.
// It never sees an answer of the API's: the page keeps a player's positions itself.

const worker = /** @type {Untyped} */ (self);
// The server fills this in with the files of its edition. The first, the icon, has the edition in its address.
const SHELL = [];
const { scope } = worker.registration;
const FILES = SHELL.map((path) => new URL(path, scope).href);
// The page puts the catalogue of its own language beside them: see installing.js.
const CATALOGUES = new URL("languages/", FILES[0]).href;
const CACHE = `shell ${FILES[0]}`;

async function install() {
  await (await caches.open(CACHE)).addAll([scope, ...FILES]);
  await worker.skipWaiting();
}

async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`shell ${scope}`) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

const kept = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** The kept page finds out by itself that it is outdated, and then deletes this cache: see upgrades.js. */
function answer(event) {
  const { request } = event;
  const address = request.mode === "navigate" ? request.url.split(/[?#]/)[0] : request.url;
  if (request.method === "GET" && ([scope, ...FILES].includes(address) || address.startsWith(CATALOGUES))) {
    event.respondWith(kept(address).then((reply) => reply ?? fetch(request)));
  }
}

function show({ title, body, path, tag }) {
  const options = { body, tag, renotify: true, icon: "static/icon-192.png", data: path };
  return worker.registration.showNotification(title, options);
}

/** Goes to the game in a window that is open already, or else in a new one. */
async function follow(notification) {
  notification.close();
  const address = `${scope}#${notification.data}`;
  const windows = await worker.clients.matchAll({ type: "window" });
  const ours = windows.find(({ url }) => url.split(/[?#]/)[0] === scope);
  if (!ours) return worker.clients.openWindow(address);
  ours.postMessage({ open: notification.data });
  return ours.focus();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", answer);
worker.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
worker.addEventListener("notificationclick", (event) => event.waitUntil(follow(event.notification)));
