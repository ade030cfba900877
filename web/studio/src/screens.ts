/** The screens, and the links that lead to them. */

import { batch } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { IS_SERVED, type ScreenName, shown } from "./address.js";
import { NewerLink, fromPayload, toPayload } from "./keeping/link.js";
import type { Work } from "./keeping/work.js";
import { Learn } from "./learn/learn.js";
import { waitAtStart } from "./learn/playback.js";
import { lesson } from "./learn/state.js";
import { sharedDesign } from "./make/link.js";
import { Make } from "./make/make.js";
import { design } from "./make/state.js";
import { moveOn, notify } from "./notices.js";
import { Levels } from "./play/levels.js";
import { PatrolScreen } from "./play/patrol.js";
import { adventure, beat, scores, tracing } from "./play/state.js";
import { Tracing } from "./play/tracing.js";
import { sharedReading } from "./solve/link.js";
import { Solve } from "./solve/solve.js";
import { reading } from "./solve/state.js";
import { preferences } from "./theme.js";

interface Screen {
  View: FunctionComponent;
  work: Pick<Work<object>, "load" | "undo" | "redo" | "canUndo" | "canRedo" | "share" | "adopt">;
  /** What a link holds, for a screen whose work has a user's file in it. It gives nothing if no link is to be made. */
  share?: () => Promise<object | undefined>;
  /** It is called when the work has just come from a link. */
  onLink?: () => void;
}

export const SCREENS: Readonly<Record<ScreenName, Screen>> = {
  learn: { View: Learn, work: lesson, onLink: waitAtStart },
  solve: { View: Solve, work: reading, share: sharedReading },
  make: { View: Make, work: design, share: sharedDesign },
  play: { View: Levels, work: adventure },
  patrol: { View: PatrolScreen, work: beat },
  trace: { View: Tracing, work: tracing },
};

const DAMAGED = "This link is damaged, or was cut short. Ask for it again. Your own work is as you left it.";
const NEWER =
  "This link is from a newer Mazewright. Open it in a newer copy of the page. Your own work is as you left it.";

export async function loadWork(): Promise<void> {
  await Promise.all(
    [preferences, scores, ...Object.values(SCREENS).map(({ work }) => work)].map((work) => work.load()),
  );
}

export async function linkToShown(): Promise<string | undefined> {
  const screen = shown.value;
  const { work, share } = SCREENS[screen];
  const state = share ? await share() : work.share();
  return state && `${IS_SERVED ? location.href.split("#")[0] : ""}#${screen}/${await toPayload(state)}`;
}

/** Opens what follows the `#` of an address. */
export async function open(fragment: string): Promise<void> {
  const [name = "", payload] = fragment.split("/");
  const screen = Object.keys(SCREENS).find((known) => known === (name || "learn")) as ScreenName | undefined;
  try {
    if (screen === undefined) {
      throw new RangeError("There is no such screen.");
    }
    if (payload !== undefined) {
      const state = await fromPayload(payload);
      batch(() => {
        SCREENS[screen].work.adopt(state);
        SCREENS[screen].onLink?.();
      });
    }
  } catch (error) {
    notify(error instanceof NewerLink ? NEWER : DAMAGED);
  }
  shown.value = screen ?? shown.value;
  // Otherwise a reload would open the link again, over whatever has been done since.
  history.replaceState(null, "", `#${shown.value}`);
}

export function followAddress(): Promise<void> {
  const follow = (): Promise<void> => open(location.hash.slice(1));
  addEventListener("hashchange", () => {
    if (location.hash !== `#${shown.value}`) {
      moveOn();
    }
    void follow();
  });
  return follow();
}
