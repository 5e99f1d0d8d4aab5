// Shows the notifications of model/alerts.ts, which on Android only a service worker may do.
// It handles no request and keeps no file.
const root = new URL("..", self.location).href;

async function tabs() {
  const all = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => url.startsWith(root));
}

async function show({ news, kept }, from) {
  for (const old of await self.registration.getNotifications())
    if (!kept.includes(old.tag)) old.close();
  if ((await tabs()).some((tab) => tab.id !== from && tab.visibilityState === "visible")) return;
  for (const { title, body, tag, path } of news) {
    const data = { from, path };
    await self.registration.showNotification(title, { body, tag, data, icon: "icon.png" });
  }
}

async function bringForward({ from, path }) {
  const all = await tabs();
  const tab = all.find(({ id }) => id === from) ?? all[0];
  if (!tab) return self.clients.openWindow(path ?? root);
  if (path) tab.postMessage(path);
  return tab.focus();
}

let shown = Promise.resolve();
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("message", (event) => {
  // In turn, or a notification could be shown after the message that withdraws it.
  const next = () => show(event.data, event.source.id);
  event.waitUntil((shown = shown.then(next, next)));
});
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
});
