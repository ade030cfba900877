import { bytesOf } from "../base64.js";
import base64 from "../wasm/core-base64.js";
import { initSync } from "../wasm/core.js";

// With no top-level await, any bundler can make a plain script of this.
initSync({ module: bytesOf(base64) });

export * from "../index.js";
