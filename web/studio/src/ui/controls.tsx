/** Labelled controls. */

import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

interface Control<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

interface Choices<Key extends string> extends Control<Key> {
  /** Each with its label. */
  choices: Readonly<Partial<Record<Key, string>>>;
}

export function Group({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="group">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Select<Key extends string>({ label, value, choices, onChange, disabled }: Choices<Key>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value as Key)}
      >
        {Object.entries<string | undefined>(choices).map(([key, title]) => (
          <option key={key} value={key}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few choices, all on show. */
export function Segments<Key extends string>({ label, value, choices, onChange }: Choices<Key>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {Object.entries<string | undefined>(choices).map(([key, title]) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === value} onChange={() => onChange(key as Key)} />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );
}

export function Check({ label, value, onChange, disabled }: Control<boolean>): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface Range {
  least: number;
  most: number;
}

/** `shown` is the value in words. */
export function Slider(props: Control<number> & Range & { shown: string }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <div class="caption">
        <label for={id}>{props.label}</label>
        <span aria-hidden="true">{props.shown}</span>
      </div>
      <input
        id={id}
        type="range"
        min={props.least}
        max={props.most}
        value={props.value}
        aria-valuetext={props.shown}
        disabled={props.disabled}
        onInput={(event) => props.onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function TextField(props: Control<string> & { longest: number; hint?: string }): JSX.Element {
  return (
    <label class="field">
      {props.label}
      <input
        type="text"
        value={props.value}
        maxLength={props.longest}
        placeholder={props.hint}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/**
 * It passes on only whole numbers in range: one past a limit counts as that limit, which is then said in the label's line.
 *
 * With a `hint` for that case, it can be left empty.
 */
export function NumberField(props: Control<number | null> & Range & { hint?: string }): JSX.Element {
  const { label, value, least, most, hint } = props;
  // What is half typed stays on show, though it is not yet a value.
  const [draft, setDraft] = useState<string>();
  const [limit, setLimit] = useState<{ words: string; value: number | null }>();
  const before = useRef(value);
  const id = useId();

  function onInput(text: string): void {
    before.current = draft === undefined ? value : before.current;
    setDraft(text);
    const typed = /^\s*-?\d+\s*$/.test(text) ? Number(text) : undefined;
    const isEmpty = text.trim() === "";
    const otherwise = isEmpty && hint !== undefined ? null : before.current;
    const number = typed === undefined ? otherwise : Math.max(least, Math.min(most, typed));
    const words = typed === undefined ? "Digits only" : typed > most ? `At most ${most}` : `At least ${least}`;
    setLimit(isEmpty || number === typed ? undefined : { words, value: number });
    if (number !== value) {
      props.onChange(number);
    }
  }

  const said = limit?.value === value ? limit.words : undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        value={draft ?? value ?? ""}
        placeholder={hint}
        disabled={props.disabled}
        aria-invalid={said !== undefined && draft !== undefined}
        onBlur={() => setDraft(undefined)}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      {said && (
        <small class="limit" role="alert">
          {said}
        </small>
      )}
    </div>
  );
}

interface Deed {
  act: () => Promise<unknown>;
  children: ComponentChildren;
  label?: string;
  disabled?: boolean;
  isPrimary?: boolean;
}

/** A button for what takes a while, or saves a file. It acts once on a double click, and not while it is at work. */
export function Action({ act, children, label, disabled, isPrimary }: Deed): JSX.Element {
  const isAtWork = useRef(false);
  function onClick({ detail }: MouseEvent): void {
    if (detail < 2 && !isAtWork.current) {
      isAtWork.current = true;
      void act().finally(() => (isAtWork.current = false));
    }
  }
  return (
    <button class={isPrimary ? "primary" : undefined} aria-label={label} disabled={disabled} onClick={onClick}>
      {children}
    </button>
  );
}

interface Picker {
  label: string;
  onFiles: (files: File[]) => void;
  accept?: string;
  usesCamera?: boolean;
  takesSeveral?: boolean;
  isPrimary?: boolean;
}

export function FileButton({ label, onFiles, accept, usesCamera, takesSeveral, isPrimary }: Picker): JSX.Element {
  return (
    <label class={isPrimary ? "button primary" : "button"}>
      {label}
      <input
        type="file"
        accept={accept}
        multiple={takesSeveral}
        capture={usesCamera ? "environment" : undefined}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // So that the same file can be chosen again.
          currentTarget.value = "";
          if (files.length > 0) {
            onFiles(files);
          }
        }}
      />
    </label>
  );
}
