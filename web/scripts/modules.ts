/** Builds the three wasm modules, each with its glue. */

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { PLATFORM, toolchain } from "./toolchain.js";

export const WEB = resolve(import.meta.dirname, "..");
export const PACKAGE_MODULES = join(WEB, "package/src/wasm");
export const STUDIO_MODULES = join(WEB, "studio/src/wasm");

const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(WEB, "wasm/target"));
const MODULES = [
  { name: "core", folder: PACKAGE_MODULES },
  { name: "studio", folder: STUDIO_MODULES },
  { name: "pictures", folder: PACKAGE_MODULES },
];
const BINDGEN = ["run", "--locked", "--quiet", "--profile", "tool", "--package", "mazewright-bindgen", "--"];

export function buildModules(): void {
  const env = { ...toolchain(), CARGO_TARGET_DIR: TARGET };
  const cargo = (...given: string[]): void =>
    void execFileSync("cargo", given, { cwd: join(WEB, "wasm"), env, stdio: "inherit" });
  for (const folder of [PACKAGE_MODULES, STUDIO_MODULES]) {
    rmSync(folder, { recursive: true, force: true });
  }
  // One at a time, since Cargo would otherwise give the small modules the features of the large one.
  for (const { name, folder } of MODULES) {
    cargo("build", "--locked", "--release", "--target", PLATFORM, "--package", `mazewright-wasm-${name}`);
    const module = join(TARGET, PLATFORM, "release", `mazewright_wasm_${name}.wasm`);
    cargo(...BINDGEN, module, folder, name);
  }
}
