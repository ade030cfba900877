import type { JSX } from "preact";

const PATHS = {
  maze: "M8 3h13v18h-5M3 3v18h7v-6M3 9h12v6",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  link: "M9 7H7a5 5 0 0 0 0 10h2M15 7h2a5 5 0 0 1 0 10h-2M8 12h8",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8l5-3M12 13l8-5M12 18l9-5",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  west: "m15 5-7 7 7 7",
  east: "m9 5 7 7-7 7",
  north: "m5 15 7-7 7 7",
  south: "m5 9 7 7 7-7",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  isPrimary?: boolean;
}

/** It keeps the keyboard's focus when it is disabled, which the last press of Undo would otherwise lose. */
export function IconButton({ icon, label, onClick, disabled, isPrimary }: ButtonProps): JSX.Element {
  return (
    <button
      class={isPrimary ? "square primary" : "square"}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
