import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist", "**/target", "*/src/wasm"] },
  js.configs.recommended,
  typescript.configs.recommended,
);
