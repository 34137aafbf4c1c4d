// Keeps one build whole for use offline. A new one waits until the page says that nothing is unsaved.
const BUILD = "@BUILD@";
const FILES = "@FILES@".split(" ");
// Several copies of the page can share an origin, each under its own path.
const PREFIX = `handler ${self.registration.scope} `;
const CACHE = PREFIX + BUILD;

async function install() {
  const cache = await caches.open(CACHE);
  const page = await fetch("./", { cache: "reload" });
  // While a host is being updated it may still serve the page of another build.
  if (!page.ok || !(await page.clone().text()).includes(BUILD))
    throw new Error("The page is from another build.");
  await cache.addAll(FILES.map((file) => `${BUILD}/${file}`));
  await cache.put("./", page);
}

async function activate() {
  // The build before stays, for tabs that still run it and have yet to load its worker.
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== CACHE,
  );
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request, path) {
  const isPage = path === "" || path === "index.html";
  const cached = isPage
    ? caches.match("./", { cacheName: CACHE })
    : caches.match(request, { ignoreVary: true });
  return (await cached) ?? fetch(request);
}

/** The tab that gave a reminder does what its button says. With no tab left, a new one opens. */
async function passOn(action, tag) {
  const [tab] = await self.clients.matchAll({ type: "window" });
  if (!tab) return self.clients.openWindow("./");
  if (!action) return tab.focus();
  new BroadcastChannel("handler reminders").postMessage({ action, tag });
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { scope } = self.registration;
  if (request.method === "GET" && request.url.startsWith(scope)) {
    event.respondWith(
      respond(request, request.url.slice(scope.length).split(/[?#]/)[0]),
    );
  }
});

self.addEventListener("notificationclick", (event) => {
  const { action, notification } = event;
  notification.close();
  event.waitUntil(passOn(action, notification.tag));
});
