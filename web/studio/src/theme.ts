/** Light or dark: as the system is, until the user chooses. */

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { Work } from "./keeping/work.js";
import { DARK, LIGHT } from "./palette.js";

const Preferences = v.object({ isDark: v.nullable(v.boolean()) });

export const preferences = new Work("preferences", { schema: Preferences, first: () => ({ isDark: null }) });

const query = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(query.matches);
query.addEventListener("change", () => (isSystemDark.value = query.matches));

export const isDark = computed(() => preferences.state.isDark ?? isSystemDark.value);

export const palette = computed(() => (isDark.value ? DARK : LIGHT));

export function switchTheme(): void {
  const wantsDark = !isDark.value;
  preferences.amend({ isDark: wantsDark === isSystemDark.value ? null : wantsDark });
}
