// Designing a puzzle, and printing any.

import type { ComponentChild, VNode } from "preact";
import { download } from "../../files";
import type { Puzzle } from "../../messages";
import type { Part } from "../../part";
import { BoardChoice } from "../../widgets/board-choice";
import { Button, Choice, NumberField, Picture, Switcher, Tick, sentence } from "../../widgets/controls";
import { FaultBox } from "../../widgets/faults";
import { Screen } from "../../widgets/screen";
import { readLink, writeLink } from "./link";
import { DIFFICULTIES, type Form, MOST_SPARES, Make, RIMS, SIDES_MM } from "./state";

const SUBJECTS: [Puzzle | null, string][] = [
  [null, "This puzzle"],
  ["tiles", "The puzzle in Tiles"],
  ["hexagon", "The case in Hexagon"],
  ["cubes", "The case in Cubes"],
  ["tower", "The set in Tower"],
];

function sheets(make: Make): { title: string; svg: string }[] {
  const { pages = [], key = [] } = make.printout.value?.value ?? {};
  return [
    ...pages.map((svg, at) => ({ title: `Page ${at + 1}`, svg })),
    ...key.map((svg, at) => ({ title: key.length > 1 ? `Answer key ${at + 1}` : "Answer key", svg })),
  ];
}

/** The pages may have changed a moment ago. */
async function printPages(): Promise<void> {
  await Promise.allSettled(
    [...document.querySelectorAll<HTMLImageElement>("#paper img")].map((page) => page.decode()),
  );
  print();
}

function WordList({ label, words }: { label: string; words: string[] }): VNode {
  return (
    <p class="words" role="note" aria-label={label}>
      {label}:{" "}
      {words.map((word) => (
        <>
          <bdi class="name">{word}</bdi>{" "}
        </>
      ))}
    </p>
  );
}

function Editor({ make }: { make: Make }): VNode {
  const form = make.form.value;
  const change = (change: Partial<Form>): void => {
    make.store.adjust({ form: { ...form, ...change } });
    make.dismissDesign();
  };
  const actions = (
    <Button class="primary" onPress={() => make.startDesign()}>
      Design a new one
    </Button>
  );
  return (
    <Screen name="make design" title="A puzzle with one solution, from your own words" actions={actions}>
      <label class="field">
        <span>Words or emoji, with commas between</span>
        <textarea
          rows={2}
          autocapitalize="off"
          value={form.words}
          onInput={({ currentTarget }) => change({ words: currentTarget.value })}
        />
      </label>
      <WordList label="Read as" words={make.words.value} />
      <BoardChoice board={form.board} onChoose={(board) => change({ board })} />
      <Tick
        label="Each word has a head and a tail"
        value={form.halves}
        onChange={(halves) => change({ halves })}
      />
      <div class="row">
        <Choice
          label="Round the outside"
          options={RIMS}
          value={form.rim}
          onChange={(rim) => change({ rim })}
        />
        <NumberField
          label="Spare pieces"
          value={form.spares}
          range={[0, MOST_SPARES]}
          onChange={(spares) => change({ spares })}
        />
      </div>
      <Switcher
        label="Difficulty"
        options={DIFFICULTIES.map((level) => [level, sentence(level)])}
        value={form.difficulty}
        onChange={(difficulty) => change({ difficulty })}
      />
      <p class="hint">
        Larger boards need more words, and so do easier puzzles. A harder one may leave the last words out.
      </p>
    </Screen>
  );
}

function Pages({ make }: { make: Make }): VNode {
  const { store, sideMm, lowInk } = make;
  const [{ fault }, all] = [make.design.result.value, sheets(make)];
  const [printedMm, unused] = [make.printout.value?.value?.sideMm ?? 0, make.unused.value];
  const actions = (
    <>
      <span class="hint">Print at 100%, on A4 or US Letter.</span>
      <Button class="primary" isOff={!all.length} onPress={() => void printPages()}>
        Print
      </Button>
    </>
  );
  return (
    <Screen name="make print" title={sentence(make.status().headline)} actions={actions}>
      {fault && (
        <FaultBox fault={fault}>
          <Button onPress={() => make.dismissDesign()}>Keep the puzzle below</Button>
        </FaultBox>
      )}
      <div class="row">
        <Choice
          label="What to print"
          options={SUBJECTS}
          value={store.state.subject}
          onChange={(subject) => store.adjust({ subject })}
        />
        <NumberField
          label="Side in mm"
          value={sideMm.value}
          range={SIDES_MM}
          onChange={(side) => (sideMm.value = side)}
        />
      </div>
      <Tick label="Low ink" value={lowInk.value} onChange={(isOn) => (lowInk.value = isOn)} />
      {printedMm > sideMm.value && <p>The sides are {printedMm} mm, so that every word can be read.</p>}
      {!store.state.subject && unused.length > 0 && <WordList label="Not in this puzzle" words={unused} />}
      {make.printout.value?.fault && <FaultBox fault={make.printout.value.fault} />}
      <div class="previews">
        {all.map(({ title, svg }) => (
          <figure>
            <Picture svg={svg} alt={title} />
            <Button class="link" onPress={() => download(`${title}.svg`, svg)}>
              Download {title.toLowerCase()}
            </Button>
          </figure>
        ))}
      </div>
    </Screen>
  );
}

export function makePart(
  parts: Record<Puzzle, Part>,
): Part & { paper: () => ComponentChild; choose: (subject: Puzzle) => void } {
  const make = new Make(parts);
  return {
    title: "Make a puzzle",
    lead: "Design a puzzle with exactly one solution from your own words or emoji.",
    steps: [
      ["enter", "Design"],
      ["lay", "Print"],
    ],
    pieces: "Design",
    textHint: "The puzzle as a file. Change it here, and the pages follow.",
    store: make.store,
    searches: [make.search, make.design],
    fault: () => make.text.fault.value,
    status: () => make.status(),
    editor: () => <Editor make={make} />,
    answer: () => <Pages make={make} />,
    linked: { write: () => writeLink(make), read: (fields) => readLink(make, fields) },
    choose: (subject) => make.store.adjust({ subject, step: "lay" }),
    paper: () => sheets(make).map(({ title, svg }) => <Picture svg={svg} alt={title} />),
  };
}
