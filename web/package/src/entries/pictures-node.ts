/** @module mazewright/pictures */

import "./node.js";
import { readFileSync } from "node:fs";
import { initSync } from "../wasm/pictures.js";

initSync({ module: readFileSync(new URL("../wasm/pictures_bg.wasm", import.meta.url)) });

export * from "../pictures.js";
