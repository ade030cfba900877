/** Builds the studio into one file. */

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { PACKAGE_MODULES, STUDIO_MODULES, WEB } from "./modules.js";

const STUDIO = join(WEB, "studio");

function bundled(entry: string, define: Record<string, string> = {}): string {
  const options = { bundle: true, minify: true, write: false, format: "iife", target: "es2022", define } as const;
  return buildSync({ entryPoints: [join(STUDIO, "src", entry)], ...options }).outputFiles[0].text;
}

function payload(name: string, folder: string): string {
  const packed = gzipSync(readFileSync(join(folder, `${name}_bg.wasm`)), { level: 9 });
  return `<script id="${name}-module" type="text/plain">${packed.toString("base64")}</script>`;
}

/** The browser itself then refuses every request, and every script but ours. */
function policy(script: string): string {
  const rules = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "img-src blob: data:",
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}" />`;
}

export function buildStudio(): void {
  const script = bundled("main.tsx", { WORKER_SOURCE: JSON.stringify(bundled("work/worker.ts")) });
  const parts: Record<string, string> = {
    policy: policy(script),
    style: `<style>${bundled("styles/all.css")}</style>`,
    // The large module comes after the script, which therefore starts without it.
    scripts: [
      payload("studio", STUDIO_MODULES),
      `<script>${script}</script>`,
      payload("pictures", PACKAGE_MODULES),
    ].join("\n"),
  };
  const page = readFileSync(join(STUDIO, "page.html"), "utf8").replace(
    /<!-- (\w+) -->/g,
    (_, name: string) => parts[name],
  );
  mkdirSync(join(STUDIO, "dist"), { recursive: true });
  writeFileSync(join(STUDIO, "dist/index.html"), page);
}
