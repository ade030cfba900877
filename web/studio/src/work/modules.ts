/** The wasm modules, which the page holds as text. Each is unpacked when it is first wanted. */

import { fromBase64, unpack } from "../bytes.js";

export type ModuleName = "studio" | "pictures";

const modules = new Map<ModuleName, Promise<WebAssembly.Module>>();

async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  // This one comes last in the page, so that the first screen does not wait for it.
  if (name === "pictures" && document.readyState === "loading") {
    await new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  }
  try {
    return await WebAssembly.compile(await unpack(fromBase64(document.getElementById(`${name}-module`)!.textContent)));
  } catch (cause) {
    throw new Error("A part of this page is missing or cannot run here. Download it again, or update the browser.", {
      cause,
    });
  }
}

export function compiled(name: ModuleName): Promise<WebAssembly.Module> {
  const module = modules.get(name) ?? compile(name);
  modules.set(name, module);
  return module;
}
