/** Firefox and WebKit, through WebDriver, since Playwright drives only its own builds of them. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 60_000;

export const BROWSERS = {
  Firefox: { command: ["geckodriver"], capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
  // It has no headless mode.
  WebKit: {
    command: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24", "WebKitWebDriver"],
    capabilities: {},
  },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Tries until it gives something. */
export async function eventually<Result>(what: string, attempt: () => Promise<Result | false | null>) {
  let fault: unknown;
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(100)) {
    const result = await attempt().catch((error) => void (fault = error));
    if (result) {
      return result;
    }
  }
  throw new Error(`waited in vain for ${what}`, { cause: fault });
}

export async function drive({ command: [program, ...flags], capabilities }: (typeof BROWSERS)[keyof typeof BROWSERS]) {
  const port = await freePort();
  // Its own process group, so that the browser and the display end with it.
  const driver = spawn(program, [...flags, `--port=${port}`], { detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  let session = "";
  async function call(path: string, body?: object, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${path}: ${value.message}`);
    }
    return value;
  }
  async function quit() {
    await call("", undefined, "DELETE").catch(() => undefined);
    process.kill(-driver.pid!);
  }
  try {
    await eventually(program, () => call("/status"));
    session = `/session/${(await call("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  } catch (error) {
    await quit();
    throw error;
  }
  const run = (script: string, ...args: unknown[]) => call("/execute/sync", { script, args });
  const find = async (xpath: string) => Object.values(await call("/element", { using: "xpath", value: xpath }))[0];
  const act = (source: object) => call("/actions", { actions: [source] });
  return {
    call,
    run,
    quit,
    see: (text: string | RegExp) =>
      eventually(String(text), async () => {
        const shown: string = await run("return document.body.innerText");
        return typeof text === "string" ? shown.includes(text) && [text] : shown.match(text);
      }),
    press: (name: string) =>
      eventually(name, async () => {
        const control = `(//button|//a|//label)[(normalize-space()="${name}" or @aria-label="${name}") and not(@disabled)]`;
        return (await call(`/element/${await find(control)}/click`, {}), true);
      }),
    type: (...keys: string[]) =>
      act({
        type: "key",
        id: "keys",
        actions: keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      }),
    /** Through places that are shares of the first maze's width and height. */
    async drag(...places: number[][]) {
      const script =
        "scrollTo(0, 0); const box = document.querySelector('.sheet').getBoundingClientRect(); return box.width > 20 && box.toJSON()";
      const box = await eventually<DOMRect>("a maze", () => run(script));
      const [first, ...rest] = places.map(([across, down]) => {
        return {
          type: "pointerMove",
          x: Math.round(box.x + across * box.width),
          y: Math.round(box.y + down * box.height),
        };
      });
      const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
      await act({ type: "pointer", id: "mouse", actions });
    },
  };
}
