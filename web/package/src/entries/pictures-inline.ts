import "./inline.js";
import { bytesOf } from "../base64.js";
import base64 from "../wasm/pictures-base64.js";
import { initSync } from "../wasm/pictures.js";

// With no top-level await, any bundler can make a plain script of this.
initSync({ module: bytesOf(base64) });

export * from "../pictures.js";
