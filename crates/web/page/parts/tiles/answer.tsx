// The answer of Tiles: suspected typos first, then what was assumed, and then the board or the reasons.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { remember } from "../../memory";
import type { Answer } from "../../messages";
import { call } from "../../solvers";
import {
  Button,
  Exports,
  Fold,
  Notes,
  Picture,
  Stepper,
  Switcher,
  Tick,
  Words,
  sentence,
  setFold,
} from "../../widgets/controls";
import { FaultBox, stateRules } from "../../widgets/faults";
import { Check } from "./check";
import type { Task, Tiles } from "./state";

const TASKS: [Task, string][] = [
  ["solve", "Solve"],
  ["list", "Step through"],
  ["count", "Count"],
  ["best", "Best board"],
];
const HOW_TO_HOLD = "Hold each card as the editor shows it. Rows and columns count from 0.";

export function TilesAnswer({ tiles }: { tiles: Tiles }): VNode {
  const [answer, result, { task, solution }] = [
    tiles.answer.value,
    tiles.search.result.value,
    tiles.progress.value,
  ];
  const hint = (isOn: boolean): void => {
    tiles.isHinting.value = isOn;
    remember("hints", String(isOn));
  };
  const count = result.solutions.length;
  const typos = tiles.isReady.value ? tiles.text.model.value.typos : [];
  return (
    <>
      <Switcher label="Search" options={TASKS} value={task} onChange={(task) => tiles.ask(task)} />
      <Tick label="One card at a time" value={tiles.isHinting.value} onChange={hint} />
      {typos.map((typo) => (
        <FaultBox fault={typo} store={tiles.store} look="warning" />
      ))}
      {result.fault && <FaultBox fault={result.fault} />}
      {count > 0 && (
        <Stepper
          label="solution"
          value={solution}
          last={count - 1}
          text={`Solution ${solution + 1} of ${result.isAll ? "" : "at least "}${count}`}
          onChange={(solution) => tiles.advance({ solution, laid: 0, doubtsHint: false })}
        />
      )}
      {answer?.invitesRepairs && <Repairs tiles={tiles} />}
      {tiles.isReady.value && <Assumed tiles={tiles} />}
      {answer &&
        (answer.instructions.length ? <Board tiles={tiles} answer={answer} /> : <Reasons answer={answer} />)}
      {answer && answer.leads.length > 0 && (
        <Fold title="Other readings of the text" startsOpen={!typos.length}>
          <p class="hint">There is a solution with each of these rules, but that may be chance.</p>
          <div class="row">
            {answer.leads.map((lines) => (
              <Button onPress={() => stateRules(tiles.store, lines)}>{lines.join(", ")}</Button>
            ))}
          </div>
        </Fold>
      )}
    </>
  );
}

function Repairs({ tiles }: { tiles: Tiles }): VNode {
  const { status, answer } = tiles.repairs.result.value;
  const more = "So more than one edge may be wrong, or a rule.";
  if (!answer)
    return (
      <p class="hint">
        {status === "running"
          ? "Looking for a card that may be mistyped…"
          : "The look for a mistyped card was stopped."}
      </p>
    );
  if (!answer.suspects.length) return <p>No change of one edge gives a solution. {more}</p>;
  return (
    <>
      <p>One wrong entry could cause this. Any of these may be right, so compare with your cards.</p>
      <Check
        tiles={tiles}
        suspects={answer.suspects}
        end={`No other change of one edge gives a solution. ${more}`}
      />
    </>
  );
}

function Reasons({ answer: { notes, svg, json } }: { answer: Answer }): VNode {
  return (
    <>
      <Notes notes={notes} />
      {svg && <Picture svg={svg} alt="The fullest board that was found" />}
      <Exports name="tiles" svg={svg} json={json} />
    </>
  );
}

function Board({
  tiles,
  answer: { headline, instructions, notes, json },
}: {
  tiles: Tiles;
  answer: Answer;
}): VNode {
  const [isHinting, input, all] = [tiles.isHinting.value, tiles.text.input.value, instructions.length];
  const { doubtsHint, laid: taken } = tiles.progress.value;
  const laid = isHinting ? Math.min(taken, all) : all;
  const svg = useMemo(() => call("drawBoard", { input, layout: json, laid }).value, [input, json, laid]);
  const last = instructions[laid - 1];
  return (
    <>
      {isHinting && (
        <>
          <div class="row">
            <Stepper
              label="card"
              value={laid}
              last={all}
              text={`${laid} of ${all} laid`}
              onChange={(laid) => tiles.advance({ laid, doubtsHint: false })}
            />
            <Button
              isOff={!last?.meeting.length}
              onPress={() => tiles.advance({ doubtsHint: !doubtsHint, suspect: 0 })}
            >
              This does not fit
            </Button>
          </div>
          <p class="step" aria-live="polite">
            {sentence(last?.text ?? "ask for the first card when you are ready.")}
          </p>
          {doubtsHint && last && (
            <Check
              tiles={tiles}
              suspects={last.meeting}
              end="Then these edges do fit. Check how each card is turned."
            />
          )}
        </>
      )}
      {svg && (
        <Picture svg={svg} alt={isHinting ? `The board, ${laid} of ${all} laid` : `The board: ${headline}`} />
      )}
      <p class="hint">{HOW_TO_HOLD}</p>
      {!isHinting && (
        <Fold title="Where each card goes" startsOpen={all <= 16}>
          <ol>
            {instructions.map(({ text }) => (
              <li>{sentence(text)}</li>
            ))}
          </ol>
        </Fold>
      )}
      <Notes notes={notes} />
      <Exports name="tiles" svg={svg} json={json} />
    </>
  );
}

/** This many of the things that were not read are named. */
const MOST_IGNORED = 8;

function Assumed({ tiles: { store, text } }: { tiles: Tiles }): VNode | null {
  const { assumed, ignored, rivals } = text.model.value;
  const rules = assumed.flatMap(({ rule }) => rule ?? []);
  const change = (): void => {
    store.showsText.value = false;
    setFold("Rules", true);
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".editor details select")?.focus());
  };
  const unread = ignored.length > 0 && (
    <p>
      <strong>Not read: </strong>
      <Words
        text={`${ignored.slice(0, MOST_IGNORED).join(", ")}${ignored.length > MOST_IGNORED ? " and more" : ""}.`}
      />
    </p>
  );
  if (!rules.length && !rivals.length) return unread || null;
  return (
    <div class="stack warning">
      <p>
        <strong>Assumed: </strong>
        <Words text={`${assumed.map(({ text }) => text).join("; ")}.`} />
      </p>
      {unread}
      <div class="row">
        {rules.length > 0 && <Button onPress={() => stateRules(store, rules)}>That is right</Button>}
        <Button onPress={change}>Change it</Button>
        {rivals.map(
          ({ text, rule }) =>
            rule && (
              <Button onPress={() => stateRules(store, [rule])}>
                <Words text={`Rather ${text}`} />
              </Button>
            ),
        )}
      </div>
    </div>
  );
}
