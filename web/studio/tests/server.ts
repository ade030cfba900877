/** The built files, on a web server of this machine. */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, extname, join } from "node:path";
import { FILE } from "./chromium.js";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

export async function serve() {
  const server = createServer(({ url }, response) => {
    const name = basename(url!) || "index.html";
    readFile(join(dirname(FILE), name)).then(
      (file) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/json" }).end(file),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close().closeAllConnections(), once(server, "close"));
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, stop };
}
