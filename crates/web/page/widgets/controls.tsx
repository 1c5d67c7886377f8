// Controls. Each shows the state's value and no other, also when a change to it is refused.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { download } from "../files";

interface Control<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

type Options<Value> = { options: [Value, string][] };

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A sentence of the solvers, which put the user's own words in backticks. */
export function Words({ text }: { text: string }): VNode {
  return (
    <>
      {sentence(text)
        .split(/`(.+?)`/)
        .map((part, at) => (at % 2 ? <b class="name">{part}</b> : part))}
    </>
  );
}

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  class?: string;
  label?: string;
  /** It keeps the focus, which a disabled button would lose. */
  isOff?: boolean;
}

export function Button({ onPress, children, class: look, label, isOff }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-disabled={isOff}
      onClick={() => isOff || onPress()}
    >
      {children}
    </button>
  );
}

export function Choice<Value>({ label, options, value, onChange }: Control<Value> & Options<Value>): VNode {
  const shown = options.findIndex(([option]) => option === value);
  const change = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    const chosen = options[currentTarget.selectedIndex];
    currentTarget.selectedIndex = shown;
    if (chosen) onChange(chosen[0]);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select value={shown} onChange={change} aria-label={label}>
        {options.map(([, name], at) => (
          <option value={at}>{name}</option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, value, onChange }: Control<boolean>): VNode {
  const change = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    currentTarget.checked = value;
    onChange(!value);
  };
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={change} />
      {label}
    </label>
  );
}

/** It acts on each key, so that whatever is pressed next applies to the number that is shown. */
export function NumberField({
  label,
  value,
  onChange,
  range: [min, max],
}: Control<number> & { range: [number, number] }): VNode {
  const typed = useSignal<{ text: string; meaning: number } | null>(null);
  const isInRange = (number: number): boolean => number >= min && number <= max;
  const type = ({ value: text, valueAsNumber }: HTMLInputElement): void => {
    const meaning = isInRange(valueAsNumber) ? Math.round(valueAsNumber) : value;
    typed.value = { text, meaning };
    onChange(meaning);
  };
  const text = typed.value?.meaning === value ? typed.value.text : String(value);
  const isRefused = text !== "" && !isInRange(Number(text));
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        value={text}
        aria-invalid={isRefused}
        onInput={({ currentTarget }) => type(currentTarget)}
        onBlur={() => isRefused || (typed.value = null)}
      />
      <small aria-live="polite">
        {isRefused && `That must be from ${min} to ${max}, so it stays ${value}.`}
      </small>
    </label>
  );
}

export function NamesField({
  label,
  example,
  value,
  onChange,
}: Control<string> & { example: string }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        autocapitalize="off"
        placeholder={example}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

export function Switcher<Value>({ label, options, value, onChange }: Control<Value> & Options<Value>): VNode {
  return (
    <div class="switcher" role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** Steps from 0 to `last`. The buttons stand together, so that the text's length moves neither. */
export function Stepper({
  label,
  value,
  onChange,
  last,
  text,
}: Control<number> & { last: number; text: string }): VNode {
  return (
    <div class="stepper">
      <Button label={`Previous ${label}`} isOff={value <= 0} onPress={() => onChange(value - 1)}>
        ‹
      </Button>
      <Button label={`Next ${label}`} isOff={value >= last} onPress={() => onChange(value + 1)}>
        ›
      </Button>
      <span>{text}</span>
    </div>
  );
}

/** By title, so that a fold is as it was left when its content comes back after an edit. */
const folds = signal<Record<string, boolean>>({});

export function setFold(title: string, isOpen: boolean): void {
  folds.value = { ...folds.peek(), [title]: isOpen };
}

export function Fold({
  title,
  startsOpen = false,
  children,
}: {
  title: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}): VNode {
  const isOpen = folds.value[title] ?? startsOpen;
  return (
    <details
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setFold(title, !isOpen)}
    >
      <summary>{title}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}

export function Preformatted({ label, text }: { label: string; text: string }): VNode {
  return (
    <pre tabIndex={0} role="group" aria-label={label}>
      {text}
    </pre>
  );
}

/** As an image, an SVG file can run nothing. */
export function Picture({ svg, alt }: { svg: string; alt: string }): VNode {
  return <img class="drawing" alt={alt} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}

export function Notes({ notes }: { notes: string[] }): VNode {
  const list = (
    <ul>
      {notes.map((note) => (
        <li>
          <Words text={note} />
        </li>
      ))}
    </ul>
  );
  return notes.length > 8 ? <Fold title="The details">{list}</Fold> : <>{notes.length > 0 && list}</>;
}

/** An answer's drawing to download, and its JSON. */
export function Exports({ name, svg, json }: { name: string; svg?: string | null; json: string }): VNode {
  return (
    <>
      {svg && (
        <div class="row">
          <Button onPress={() => download(`${name}.svg`, svg)}>Download the drawing</Button>
        </div>
      )}
      {json && (
        <Fold title="As JSON">
          <Preformatted label="JSON" text={json} />
        </Fold>
      )}
    </>
  );
}
