import { render } from "preact";
import { App } from "./app.js";
import { welcomeFiles } from "./arrivals.js";
import { offerInstalling } from "./installing.js";
import { messageOf, watchActions } from "./notices.js";
import { followAddress, loadWork } from "./screens.js";
import { compiled } from "./work/modules.js";
import init from "./wasm/studio.js";

async function start(root: HTMLElement): Promise<void> {
  const waiting = root.querySelector("p")!;
  const requirements = waiting.textContent;
  waiting.textContent = "";
  try {
    await init({ module_or_path: await compiled("studio") });
    await loadWork();
    await followAddress();
    watchActions();
    welcomeFiles();
    offerInstalling();
    waiting.remove();
    render(<App />, root);
  } catch (error) {
    waiting.textContent = `${requirements} It could not start: ${messageOf(error)}`;
  }
}

void start(document.getElementById("studio")!);
