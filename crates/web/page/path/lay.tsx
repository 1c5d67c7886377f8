// The third step: the solution, all at once or a piece at a time, and only after the user has said which.

import type { ComponentChildren, VNode } from "preact";
import type { AnyStore } from "../store";
import { Button } from "../widgets/controls";
import { Screen } from "../widgets/screen";

interface Props {
  store: AnyStore;
  noun: string;
  /** What there is to lay, such as "There is a solution". */
  headline: string;
  /** How many pieces there are, and the number of the one in hand, from 1. */
  pieces: number;
  inHand: number;
  onTake: (inHand: number) => void;
  /** Starts a check. Its argument is the piece in hand, or `null` if all are shown. */
  onMisfit: (inHand: number | null) => void;
  draw: (inHand: number | null) => ComponentChildren;
  /** What must be seen before any solution. */
  warnings?: ComponentChildren;
  children?: ComponentChildren;
}

export function Lay({
  store,
  noun,
  headline,
  pieces,
  inHand,
  onTake,
  onMisfit,
  draw,
  warnings,
  children,
}: Props): VNode {
  const { reveal } = store.state;
  const name = `${store.name} lay ${reveal}`;
  const revealing = (wanted: "one" | "all", look?: string): VNode => (
    <Button class={look} onPress={() => store.adjust({ reveal: wanted })}>
      {wanted === "one" ? "One at a time" : "Show all"}
    </Button>
  );
  if (reveal === null)
    return (
      <Screen name={name} title={headline} actions={[revealing("all"), revealing("one", "primary")]}>
        {warnings}
        <p>How much do you want to see? One {noun} at a time gives away only as much as you ask for.</p>
        {draw(0)}
        {children}
      </Screen>
    );
  const shown = reveal === "one" ? inHand : null;
  const actions = (
    <>
      {shown !== null && (
        <Button
          class="arrow"
          label={`Previous ${noun}`}
          isOff={inHand <= 1}
          onPress={() => onTake(inHand - 1)}
        >
          ‹
        </Button>
      )}
      <Button onPress={() => onMisfit(shown)}>It does not fit</Button>
      {shown === null ? (
        revealing("one", "primary")
      ) : (
        <Button class="primary" isOff={inHand >= pieces} onPress={() => onTake(inHand + 1)}>
          {inHand < pieces ? `Next ${noun}` : "All laid"}
        </Button>
      )}
    </>
  );
  return (
    <Screen name={name} title={shown === null ? headline : `Step ${inHand} of ${pieces}`} actions={actions}>
      {draw(shown)}
      {warnings}
      {shown !== null && <div class="row">{revealing("all")}</div>}
      {children}
    </Screen>
  );
}
