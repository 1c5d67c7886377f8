// Checking suspect edges against the real cards, one at a time.

import type { VNode } from "preact";
import type { Suspect } from "../../messages";
import { Button, Choice, Stepper } from "../../widgets/controls";
import { Piece, sideName } from "../../widgets/piece";
import { setEdge, setEdges } from "./edits";
import { edgeOf, titleOf } from "./model";
import type { Tiles } from "./state";

/** `end` is said when the user has confirmed them all. */
export function Check({ tiles, suspects, end }: { tiles: Tiles; suspects: Suspect[]; end: string }): VNode {
  const at = Math.min(tiles.progress.value.suspect, suspects.length);
  const go = (suspect: number): void => tiles.advance({ suspect });
  const suspect = suspects[at];
  return (
    <div class="stack check" role="group" aria-label="Check a card">
      <Stepper
        label="suspect"
        value={at}
        last={suspects.length}
        text={suspect ? `Check ${at + 1} of ${suspects.length}` : "All checked"}
        onChange={go}
      />
      {suspect ? <Question tiles={tiles} suspect={suspect} onConfirm={() => go(at + 1)} /> : <p>{end}</p>}
    </div>
  );
}

function Question({
  tiles,
  suspect: { piece, side, instead },
  onConfirm,
}: {
  tiles: Tiles;
  suspect: Suspect;
  onConfirm: () => void;
}): VNode {
  const { deck } = tiles.text.model.value;
  const edges = deck.cards[piece]?.edges ?? [];
  const others = deck.pictures.flat().map((label): [string | null, string] => [label, label]);
  const reverse = (): void =>
    setEdges(tiles, piece, (side, edges) => edges[(edges.length - side) % edges.length]);
  return (
    <>
      <Piece
        title={titleOf(deck, piece)}
        edges={edges.map((label) => edgeOf(deck, tiles.store.state.palette, label))}
        marked={side}
      />
      <p class="question" aria-live="polite">
        {side === null ? (
          "Find this card. Do its edges really go round in this order?"
        ) : (
          <>
            Find this card. Does its {sideName(edges.length, side)} edge really show{" "}
            <b class="name">{edges[side]}</b>?
          </>
        )}
      </p>
      <div class="row">
        <Button class="primary" onPress={onConfirm}>
          Yes
        </Button>
        {side === null && <Button onPress={reverse}>No, the other way round</Button>}
        {side !== null &&
          instead
            .slice(0, 3)
            .map((label) => <Button onPress={() => setEdge(tiles, piece, side, label)}>No, {label}</Button>)}
      </div>
      {side !== null && (
        <Choice
          label="It shows something else"
          options={[[null, "Choose…"], ...others]}
          value={null}
          onChange={(label) => setEdge(tiles, piece, side, label)}
        />
      )}
    </>
  );
}
