// Designing a puzzle, and printing any.

import type { VNode } from "preact";
import { download } from "../../files";
import type { Puzzle } from "../../messages";
import type { Part } from "../../part";
import { type Outcome, faultOf } from "../../solvers";
import { Button, Choice, NumberField, Picture, Tick, sentence } from "../../widgets/controls";
import { FaultBox } from "../../widgets/faults";
import { Screen } from "../../widgets/screen";
import { Editor } from "./editor";
import { readLink, writeLink } from "./link";
import { Make, SIDES_MM } from "./state";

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

function Pages({ make }: { make: Make }): VNode {
  const { store, sideMm, lowInk } = make;
  const { fault } = make.design.result.value;
  const all = sheets(make);
  const printedMm = make.printout.value?.value?.sideMm ?? 0;
  const actions = (
    <>
      <span class="hint">Print at 100%, on A4 or US Letter.</span>
      <Button class="primary" isOff={!all.length} onPress={() => print()}>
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
      {!fault && make.facts.value.map((fact) => <p role="note">{sentence(fact).replaceAll("`", '"')}.</p>)}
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

export interface MakePart extends Part {
  /** What is printed while `part` is open: all that Make shows, or the pieces of another part. */
  pagesOf: (part: Part) => Outcome<string[]>;
  choose: (subject: Puzzle) => void;
}

export function makePart(parts: Record<Puzzle, Part>): MakePart {
  const make = new Make(parts);
  const pagesOf = ({ store }: Part): Outcome<string[]> => {
    const printout = store === make.store ? make.printout.value : make.printoutOf(store.name as Puzzle);
    if (printout?.value) return { value: [...printout.value.pages, ...printout.value.key] };
    return { fault: printout?.fault ?? faultOf("the text of the puzzle is empty, or has an error") };
  };
  return {
    title: "Make a puzzle",
    lead: "Design a puzzle with exactly one solution from your own words, or questions and answers.",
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
    pagesOf,
  };
}
