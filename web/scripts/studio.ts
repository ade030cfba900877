/** Builds the studio into one file, and the files that let a served copy be installed. */

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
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

/** The browser itself then refuses every request for data, and every script but ours. */
function policy(script: string): string {
  const rules = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob: 'self'",
    "manifest-src 'self'",
    "img-src blob: data: 'self'",
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}" />`;
}

async function writeInstaller(folder: string): Promise<void> {
  // The package has only just been built.
  const { draw, generate } = await import("mazewright/pictures");
  const emblem = generate({ width: 6, height: 6, ends: "border", seed: 3 });
  const icons = [192, 512].map((side) => {
    writeFileSync(join(folder, `icon-${side}.png`), draw(emblem, { style: "kids", cellPixels: side / 8 }));
    return { src: `icon-${side}.png`, sizes: `${side}x${side}`, type: "image/png" };
  });
  const manifest = { name: "Mazewright", start_url: "./", display: "standalone", background_color: "#f4f0e7", icons };
  writeFileSync(join(folder, "manifest.webmanifest"), JSON.stringify(manifest));
  copyFileSync(join(STUDIO, "offline.js"), join(folder, "offline.js"));
}

export async function buildStudio(): Promise<void> {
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
  await writeInstaller(join(STUDIO, "dist"));
}
