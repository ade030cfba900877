/** The frame round every screen. */

import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type ScreenName, shown } from "./address.js";
import { isPersistent } from "./keeping/storage.js";
import { notices, withdraw } from "./notices.js";
import { SCREENS } from "./screens.js";
import { Sharing } from "./sharing.js";
import { isDark, switchTheme } from "./theme.js";
import { isDrawing } from "./ui/gestures.js";
import { Icon, IconButton } from "./ui/icons.js";
import { isTyping, useWindowEvent } from "./ui/keys.js";
import { Busy } from "./ui/status.js";
import { cancelErrands, errands } from "./work/errands.js";

type Tabs = Partial<Record<ScreenName, string>>;

const PARTS: Tabs = { learn: "Learn", solve: "Solve", make: "Make", play: "Play" };
const GAMES: Tabs = { play: "Ten levels", trace: "Trace a maze", patrol: "The patrol" };

function Navigation({ label, tabs, current }: { label: string; tabs: Tabs; current: ScreenName }): JSX.Element {
  return (
    <nav aria-label={label} class={label.toLowerCase()}>
      {Object.entries(tabs).map(([name, title]) => (
        <a key={name} href={`#${name}`} aria-current={name === current ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

function Messages(): JSX.Element {
  const errand = errands.value[0];
  return (
    <div class="messages">
      {notices.value.map(([topic, { message, choices }]) => (
        <div key={topic} class={choices ? "notice asking" : "notice"} role="alert">
          <p>{message}</p>
          {Object.entries(choices ?? {}).map(([label, choose]) => (
            <button key={label} onClick={choose}>
              {label}
            </button>
          ))}
          {!choices && <IconButton icon="close" label="Dismiss" onClick={() => withdraw(topic)} />}
        </div>
      ))}
      {errand && <Busy label={errand.label} share={errand.share} onCancel={cancelErrands} />}
    </div>
  );
}

export function App(): JSX.Element {
  const screen = shown.value;
  const { View, work } = SCREENS[screen];
  const part = screen in GAMES ? "play" : screen;
  useLayoutEffect(() => void scrollTo(0, 0), [screen]);
  useSignalEffect(() => {
    document.documentElement.style.colorScheme = isDark.value ? "dark" : "light";
    document.documentElement.classList.toggle("dark", isDark.value);
  });
  useWindowEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !isTyping(event)) {
      event.preventDefault();
      // What is being drawn is no step yet, and would be lost.
      if (!isDrawing()) {
        work[key === "y" || event.shiftKey ? "redo" : "undo"]();
      }
    }
  });
  return (
    <>
      <header>
        <h1>
          <Icon name="maze" />
          <span>Mazewright</span>
        </h1>
        <Navigation label="Parts" tabs={PARTS} current={part} />
        <div class="actions">
          <IconButton icon="undo" label="Undo" disabled={!work.canUndo} onClick={() => work.undo()} />
          <IconButton icon="redo" label="Redo" disabled={!work.canRedo} onClick={() => work.redo()} />
          <Sharing />
          <IconButton
            icon="theme"
            label={isDark.value ? "Use light colours" : "Use dark colours"}
            onClick={switchTheme}
          />
        </div>
      </header>
      {part === "play" && <Navigation label="Games" tabs={GAMES} current={screen} />}
      <main class={screen}>
        <View />
      </main>
      <footer class="hint">
        {isPersistent.value
          ? "Your work is kept in this browser, and nowhere else."
          : "Your work is kept in this browser, which may clear it after a week or so unused. Save what matters."}
      </footer>
      <Messages />
    </>
  );
}
