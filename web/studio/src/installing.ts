/** On a web server, the files beside the page let it be installed, and opened offline. It works without them. */

import { IS_SERVED } from "./address.js";

export function offerInstalling(): void {
  if (!IS_SERVED) {
    return;
  }
  for (const [rel, href] of [
    ["manifest", "manifest.webmanifest"],
    ["apple-touch-icon", "icon-192.png"],
  ]) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  // There is none without HTTPS.
  navigator.serviceWorker?.register("offline.js").catch(() => undefined);
}
