// The form for a design: from words, or from questions and answers.

import type { VNode } from "preact";
import { call } from "../../solvers";
import { BoardChoice } from "../../widgets/board-choice";
import { Button, Choice, NamesField, NumberField, Switcher, Tick, sentence } from "../../widgets/controls";
import { FaultBox } from "../../widgets/faults";
import { Screen } from "../../widgets/screen";
import { DIFFICULTIES, type Form, MOST_SPARES, QUIZ_RIMS, RIMS, orderOf } from "./form";
import { PairsBox } from "./pairs";
import type { Make } from "./state";

const KINDS: [Form["kind"], string][] = [
  ["words", "Words"],
  ["pairs", "Questions and answers"],
];
const PIECE_NAMES: Record<number, string> = { 3: "triangles", 4: "squares", 6: "hexagons" };

interface Props {
  form: Form;
  change: (change: Partial<Form>) => void;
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

function Words({ form, change }: Props): VNode {
  return (
    <>
      <label class="field">
        <span>Words or emoji, with commas between</span>
        <textarea
          rows={2}
          autocapitalize="off"
          value={form.words}
          onInput={({ currentTarget }) => change({ words: currentTarget.value })}
        />
      </label>
      <WordList label="Read as" words={call("readWords", form.words).value ?? []} />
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
        Larger boards need more words, and so do easier levels. Words that a level does not need are left out.
      </p>
    </>
  );
}

function Questions({ form, change }: Props): VNode {
  const { value: board, fault } = form.pairs.length
    ? call("chooseBoard", orderOf(form, 0))
    : { fault: undefined };
  const outline = board && /^[a-z]+/.exec(board.outline)?.[0];
  return (
    <>
      <PairsBox pairs={form.pairs} faultyRow={fault?.place?.line} onChange={(pairs) => change({ pairs })} />
      {form.pairs.length > 0 && (
        <Button class="link" onPress={() => change({ pairs: [] })}>
          Clear the list
        </Button>
      )}
      {fault && <FaultBox fault={fault} />}
      {board && (
        <p role="note" aria-label="Board">
          {board.used < board.pairs
            ? `The first ${board.used} of the ${board.pairs} pairs make`
            : "That makes"}{" "}
          {outline ? `a ${outline}` : `a ${board.outline} board`} of {board.pieces} {PIECE_NAMES[board.sides]}
          .
        </p>
      )}
      <Tick
        label="Choose the board myself"
        value={form.choosesBoard}
        onChange={(choosesBoard) =>
          change({ choosesBoard, board: board ? { outline: board.outline, sides: board.sides } : form.board })
        }
      />
      {form.choosesBoard && <BoardChoice board={form.board} onChoose={(board) => change({ board })} />}
      <Choice
        label="Round the outside"
        options={QUIZ_RIMS}
        value={form.quizRim}
        onChange={(quizRim) => change({ quizRim })}
      />
      {form.quizRim === "decoys" && (
        <NamesField
          label="Decoys, with commas between"
          example="13, 27, 6 × 9"
          value={form.decoys}
          onChange={(decoys) => change({ decoys })}
        />
      )}
    </>
  );
}

export function Editor({ make }: { make: Make }): VNode {
  const form = make.form.value;
  const change = (change: Partial<Form>): void => {
    const changed = { form: { ...form, ...change }, isFormNewer: true };
    // A list is work that Undo should bring back.
    if (change.pairs) make.store.edit(changed, change.pairs.length > 0);
    else make.store.adjust(changed);
    make.dismissDesign();
  };
  const actions = (
    <Button class="primary" onPress={() => make.startDesign()}>
      Design a new one
    </Button>
  );
  return (
    <Screen name="make design" title="A puzzle with one solution, from your own words" actions={actions}>
      <Switcher label="Made of" options={KINDS} value={form.kind} onChange={(kind) => change({ kind })} />
      {form.kind === "words" ? (
        <Words form={form} change={change} />
      ) : (
        <Questions form={form} change={change} />
      )}
      <NamesField
        label="Title, if you like"
        example=""
        value={form.title}
        onChange={(title) => change({ title })}
      />
    </Screen>
  );
}
