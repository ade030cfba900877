import { buildModules } from "./modules.js";
import { buildPackage } from "./package.js";
import { buildStudio } from "./studio.js";

try {
  buildModules();
  buildPackage();
  await buildStudio();
  console.log("Built web/package and web/studio/dist/index.html.");
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
