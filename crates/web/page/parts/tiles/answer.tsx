// The second and the third step of Tiles.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { download } from "../../files";
import type { Laid, Suspect } from "../../messages";
import { ifGranted } from "../../notice";
import { Check, doubt } from "../../path/check";
import { Lay } from "../../path/lay";
import { Solutions } from "../../path/solutions";
import { call } from "../../solvers";
import type { Step } from "../../store";
import { Button, Exports, Fold, Notes, Picture, Words, sentence, setFold } from "../../widgets/controls";
import { FaultBox, stateRules } from "../../widgets/faults";
import { Piece } from "../../widgets/piece";
import { Screen } from "../../widgets/screen";
import { Board } from "./board";
import { laidEdges, ownSide, sidesOf, titleOf } from "./model";
import { likenessOf } from "./photo/album";
import { CardAndPlace } from "./photo/views";
import { sheetOf } from "./sheet";
import { type Tiles, isSame } from "./state";

export function shownStep(tiles: Tiles): Step {
  const isStuck = tiles.hasNone.value && !tiles.progress.value.showsBest;
  return tiles.store.state.step === "check" || isStuck ? "check" : "lay";
}

export function TilesAnswer({ tiles }: { tiles: Tiles }): VNode {
  if (tiles.isReady.value && shownStep(tiles) === "check") return <Checking tiles={tiles} />;
  if (tiles.layout.value.length) return <Laying tiles={tiles} />;
  const { fault } = tiles.search.result.value;
  return (
    <Screen name="tiles waiting" title={sentence(tiles.status().headline)}>
      {fault && <FaultBox fault={fault} />}
      {tiles.isReady.value ? (
        <>
          <Warnings tiles={tiles} />
          <p>
            If this takes too long, the best board lays all cards so that as many edges fit as can be found.
          </p>
          <BestButtons tiles={tiles} />
        </>
      ) : (
        <p>The answer comes when the last edge is in.</p>
      )}
    </Screen>
  );
}

function BestButtons({ tiles }: { tiles: Tiles }): VNode {
  const { showsBest } = tiles.progress.value;
  return (
    <div class="row">
      <Button onPress={() => tiles.seekBest()}>{showsBest ? "Look for a better board" : "Best board"}</Button>
      {showsBest && <Button onPress={() => tiles.leaveBest()}>Leave the best board</Button>}
    </div>
  );
}

function Typos({ tiles }: { tiles: Tiles }): VNode {
  return (
    <>
      {tiles.text.model.value.typos.map((typo) => (
        <FaultBox fault={typo} store={tiles.store} look="warning" />
      ))}
    </>
  );
}

function Warnings({ tiles }: { tiles: Tiles }): VNode {
  return (
    <>
      <Typos tiles={tiles} />
      <Assumed tiles={tiles} />
    </>
  );
}

function Leads({ tiles }: { tiles: Tiles }): VNode | null {
  const { leads = [] } = tiles.search.result.value.answer ?? {};
  if (!leads.length) return null;
  return (
    <Fold title="Other readings of the text" startsOpen={!tiles.text.model.value.typos.length}>
      <p class="hint">There is a solution with each of these rules, but that may be chance.</p>
      <div class="row">
        {leads.map((lines) => (
          <Button onPress={() => stateRules(tiles.store, lines)}>{lines.join(", ")}</Button>
        ))}
      </div>
    </Fold>
  );
}

function Checking({ tiles }: { tiles: Tiles }): VNode {
  const { answer } = tiles.search.result.value;
  const repairs = tiles.repairs.result.value;
  const hasNone = tiles.hasNone.value;
  const end = hasNone
    ? "Every card is as you entered it. So a rule may be wrong, or the puzzle has no solution."
    : "Every card is as you entered it, so they do fit. Check how each one is turned.";
  return (
    <Check
      sheet={sheetOf(tiles)}
      hasNone={hasNone}
      suspects={repairs.status === "running" ? null : (repairs.answer?.suspects ?? [])}
      end={end}
      warnings={<Typos tiles={tiles} />}
    >
      <Assumed tiles={tiles} />
      <Leads tiles={tiles} />
      {hasNone && answer && (
        <Fold title="Why there is none, and how near it gets">
          <Notes notes={answer.notes} />
          {answer.svg && <Picture svg={answer.svg} alt="The fullest board that was found" />}
          <BestButtons tiles={tiles} />
          <Exports name="tiles" svg={answer.svg} json={answer.json} />
        </Fold>
      )}
    </Check>
  );
}

/** The edges that meet where the card in `cell` touches what was there before it. */
function meeting(tiles: Tiles, layout: Laid[], cell: number): Suspect[] {
  const { deck, cells, rim } = tiles.text.model.value;
  const edge = (laid: Laid | undefined, side: number): Suspect[] =>
    laid ? [{ piece: laid.piece, side: ownSide(laid, sidesOf(deck), side) }] : [];
  const own = layout[cell];
  const seams = (cells[cell]?.neighbours ?? []).flatMap((across, side) => {
    if (across) return across[0] < cell ? [[edge(own, side), edge(layout[across[0]], across[1])]] : [];
    const printed = rim.findIndex((other) => other.cell === cell && other.side === side);
    return deck.frame[printed] ? [[edge(own, side), [{ piece: null, side: printed }]]] : [];
  });
  return [{ piece: own?.piece ?? 0, side: null }, ...seams.flat(2)];
}

function InHand({ tiles, laid, cell }: { tiles: Tiles; laid: Laid; cell: number }): VNode {
  const { deck, cells } = tiles.text.model.value;
  const title = titleOf(deck, laid.piece);
  const likeness = likenessOf(deck.cards[laid.piece]);
  const edges = laidEdges(deck, tiles.store.state.palette, laid);
  return (
    <div class="hand">
      {likeness ? (
        <CardAndPlace likeness={likeness} laid={laid} title={title} />
      ) : (
        <Piece title={title} edges={edges} angle={cells[cell]?.angle} />
      )}
      <p aria-live="polite">
        Find <b>{title}</b>. {laid.flipped ? "Turn it over, hold" : "Hold"} it like this, and lay it in the
        marked place.
      </p>
    </div>
  );
}

function Laying({ tiles }: { tiles: Tiles }): VNode {
  const { store } = tiles;
  const model = tiles.text.model.value;
  const input = tiles.text.input.value;
  const layout = tiles.layout.value;
  const { best, showsBest, inHand } = tiles.progress.value;
  const score = useMemo(
    () => (showsBest ? call("scoreBoard", { input, layout }).value : undefined),
    [showsBest, input, layout],
  );
  const found = [tiles.search.result.value.answer, ...tiles.list.search.result.value.solutions];
  const answer = found.find((answer) => answer && isSame(answer.layout, layout));
  const draw = (inHand: number | null): VNode => {
    const laid = inHand === null ? undefined : layout[inHand - 1];
    const shown = layout.slice(0, inHand ?? undefined);
    return (
      <>
        <Board
          model={model}
          palette={store.state.palette}
          label={`The board, with ${shown.length} of ${layout.length} cards laid`}
          layout={shown}
          inHand={laid && shown.length - 1}
          misfits={inHand === null ? score?.misfits : []}
        />
        {laid && <InHand tiles={tiles} laid={laid} cell={shown.length - 1} />}
      </>
    );
  };
  const misfit = (inHand: number | null): void => {
    const inOrder = layout.map(({ piece }) => ({ piece, side: null }));
    doubt(store, inHand === null ? inOrder : meeting(tiles, layout, inHand - 1));
  };
  const save = (): void =>
    ifGranted(call("drawBoard", { input, layout }), (svg) => download("tiles.svg", svg));
  return (
    <Lay
      store={store}
      noun="card"
      headline={showsBest ? sentence(best?.headline ?? "") : "There is a solution"}
      pieces={layout.length}
      inHand={Math.min(inHand, layout.length)}
      onTake={(inHand) => tiles.advance(showsBest ? { inHand } : { inHand, layout })}
      onMisfit={misfit}
      draw={draw}
      warnings={<Warnings tiles={tiles} />}
    >
      <Leads tiles={tiles} />
      {showsBest ? (
        <BestButtons tiles={tiles} />
      ) : (
        <Solutions
          count={tiles.count}
          list={tiles.list}
          isShown={(answer) => isSame(answer.layout, layout)}
          onShow={({ layout }) => tiles.advance({ layout, inHand: 1 })}
        >
          <Button onPress={() => tiles.seekBest()}>Best board</Button>
        </Solutions>
      )}
      {store.state.reveal === "all" && (
        <>
          <Notes notes={score?.notes ?? []} />
          <div class="row">
            <Button onPress={save}>Download the drawing</Button>
          </div>
          <Exports name="tiles" json={(showsBest ? best : answer)?.json ?? ""} />
        </>
      )}
    </Lay>
  );
}

/** This many of the things that were not read are named. */
const MOST_IGNORED = 8;

function Assumed({ tiles: { store, text } }: { tiles: Tiles }): VNode | null {
  const { assumed, ignored, rivals } = text.model.value;
  const rules = assumed.flatMap(({ rule }) => rule ?? []);
  const change = (): void => {
    store.go("enter", "pieces");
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
