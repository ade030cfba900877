/* global self, caches, fetch, URL */

// The service worker. It keeps a copy of the page, for when the server cannot be reached.

const PAGE = self.registration.scope;

async function fetchAndKeep() {
  const response = await fetch(PAGE);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  await (await caches.open("mazewright")).put(PAGE, response.clone());
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(fetchAndKeep().then(() => self.skipWaiting())));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if ([PAGE, `${PAGE}index.html`].includes(origin + pathname)) {
    event.respondWith(fetchAndKeep().catch(async () => (await caches.match(PAGE)) ?? fetch(event.request)));
  }
});
