/** Finds a Rust that can build for the browser, and installs what is missing if it can. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const PLATFORM = "wasm32-unknown-unknown";
/** conda-forge has no standard library for this platform in Rust 1.95. */
const CONDA_RUST = "1.96.0";

function succeeds(program: string, ...given: string[]): boolean {
  return spawnSync(program, given, { stdio: "inherit", timeout: 900_000 }).status === 0;
}

function hasPlatform(environment: NodeJS.ProcessEnv): boolean {
  const folder = spawnSync("rustc", ["--print", "target-libdir", "--target", PLATFORM], {
    env: environment,
    encoding: "utf8",
  });
  return folder.status === 0 && existsSync(folder.stdout.trim());
}

/** The environment to run Cargo in. */
export function toolchain(): NodeJS.ProcessEnv {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const folder = join(process.env.MAZEWRIGHT_TOOLS ?? join(cache, "mazewright-tools"), `rust-${CONDA_RUST}`);
  const fromConda = { ...process.env, PATH: `${join(folder, "bin")}${delimiter}${process.env.PATH}` };
  const found = () => [process.env, fromConda].find(hasPlatform);
  if (!found() && !succeeds("rustup", "target", "add", PLATFORM)) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${PLATFORM}=${CONDA_RUST}`];
    succeeds("micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", ...packages);
  }
  const environment = found();
  if (!environment) {
    throw new Error(
      `Rust for the browser is missing: install Rust 1.95 or later, and run "rustup target add ${PLATFORM}"`,
    );
  }
  return environment;
}
