// A cube, unfolded.

import type { ComponentChildren, VNode } from "preact";
import type { Swatch } from "../../messages";
import { FACES } from "../../widgets/face-choices";
import { painted } from "../../widgets/palette";

interface Props {
  title: string;
  faces: Swatch[];
  marked?: boolean[];
  onTap?: (face: number) => void;
  /** What stands in the free corner. */
  children?: ComponentChildren;
}

export function Net({ title, faces, marked, onTap, children }: Props): VNode {
  const face = (swatch: Swatch, at: number): VNode => {
    const look = { class: `face ${FACES[at]}${marked?.[at] ? " marked" : ""}`, style: painted(swatch) };
    const content = (
      <>
        <small>{FACES[at]}</small> {swatch.name}
      </>
    );
    return onTap ? (
      <button {...look} aria-label={`${title}, ${FACES[at]}: ${swatch.name}`} onClick={() => onTap(at)}>
        {content}
      </button>
    ) : (
      <div {...look}>{content}</div>
    );
  };
  return (
    <div class="net" role="group" aria-label={title}>
      <b>{title}</b>
      {faces.map(face)}
      {children}
    </div>
  );
}
