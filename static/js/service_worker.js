// The service worker, which is served as /sw.js after its CONFIG and subscribing.js.
// It shows pushed messages, and one page when the arena cannot be reached.
// It keeps nothing but that page's styles, so no page is ever private or old.

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(CONFIG.cache).then((cache) => cache.addAll(CONFIG.files)));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CONFIG.cache) await caches.delete(name);
  await registration.navigationPreload?.enable();
  await clients.claim();
}

addEventListener("activate", (event) => event.waitUntil(takeOver()));

// A proxy answers 502 or above for an arena that has stopped. The arena's own error pages have the X-Arena header.
const isFromAProxy = ({ status, headers }) => status >= 502 && !headers.has("X-Arena");

async function orElse(asked, fallBack) {
  const response = await asked.catch(() => null);
  return response && !isFromAProxy(response) ? response : fallBack();
}

function offlinePage() {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  return new Response(CONFIG.page, { status: 503, headers });
}

const pageFor = async ({ request, preloadResponse }) => (await preloadResponse) ?? fetch(request);

// A form that fails is left to the browser, which can send it again.
addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(orElse(pageFor(event), offlinePage));
  else if (CONFIG.files.includes(new URL(url).pathname)) {
    event.respondWith(orElse(fetch(event.request), () => caches.match(url, { ignoreVary: true })));
  }
});

// With its URL as its tag, a message that is sent twice shows once.
addEventListener("push", (event) => {
  const { text, address } = event.data.json();
  const looks = { icon: CONFIG.icon, badge: CONFIG.badge };
  const options = { body: text, tag: address, renotify: true, data: address, ...looks };
  event.waitUntil(registration.showNotification("The Arena", options));
});

// A push service may end a subscription at any time. If this fails, the player's next visit mends it.
addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(subscribing.subscribe(registration.pushManager, CONFIG.subscription));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
