import "./browser.js";
import init from "../wasm/pictures.js";

await init({ module_or_path: new URL("../wasm/pictures_bg.wasm", import.meta.url) });

export * from "../pictures.js";
