// A cube, unfolded.

import type { ComponentChildren, VNode } from "preact";
import type { Swatch } from "../../messages";
import { FACES } from "../../widgets/face-choices";
import { fittingSize, painted } from "../../widgets/palette";
import type { Marks } from "../../widgets/piece";

interface Props {
  title: string;
  faces: Swatch[];
  marked?: boolean[];
  marks?: Marks;
  /** What stands in the free corner. */
  children?: ComponentChildren;
}

export function Net({ title, faces, marked, marks = {}, children }: Props): VNode {
  const { onTap, cursor } = marks;
  const face = (swatch: Swatch, at: number): VNode => {
    const look = { class: `face ${FACES[at]}${marked?.[at] ? " marked" : ""}`, style: painted(swatch) };
    const content = (
      <>
        <small>{FACES[at]}</small> <span style={{ fontSize: fittingSize(swatch.name) }}>{swatch.name}</span>
      </>
    );
    return onTap ? (
      <button
        {...look}
        aria-label={`${title}, ${FACES[at]}: ${swatch.name}`}
        aria-pressed={cursor === undefined ? undefined : at === cursor}
        onClick={() => onTap(at)}
      >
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
