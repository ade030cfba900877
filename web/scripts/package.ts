/** Builds the package round its modules. */

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PACKAGE_MODULES, WEB } from "./modules.js";

const PACKAGE = join(WEB, "package");

export function buildPackage(): void {
  for (const name of ["core", "pictures"]) {
    const base64 = readFileSync(join(PACKAGE_MODULES, `${name}_bg.wasm`), "base64");
    writeFileSync(join(PACKAGE_MODULES, `${name}-base64.js`), `export default "${base64}";\n`);
    writeFileSync(
      join(PACKAGE_MODULES, `${name}-base64.d.ts`),
      "declare const base64: string;\nexport default base64;\n",
    );
  }
  rmSync(join(PACKAGE, "dist"), { recursive: true, force: true });
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--project", PACKAGE], { stdio: "inherit" });
  cpSync(PACKAGE_MODULES, join(PACKAGE, "dist/wasm"), { recursive: true });
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    cpSync(join(WEB, "..", licence), join(PACKAGE, licence));
  }
}
