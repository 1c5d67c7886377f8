// One screen: what scrolls, and below it the buttons that stay in reach.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { recall, remember } from "../memory";

/** After a reload, the answer has this many milliseconds to grow to where it was scrolled. */
const GROWING_TIME = 3000;

/** The screens that have been shown since the page was loaded. Those start at their top. */
const shown = new Set<string>();

interface Props {
  /** Tells it from all other screens. */
  name: string;
  title?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Screen({ name, title, actions, children }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const key = `scroll.${name}`;
  useLayoutEffect(() => {
    const box = scroller.current;
    const isReturning = !shown.has(name) && performance.now() < GROWING_TIME;
    const wanted = isReturning ? Number(recall(key, "sessionStorage")) : 0;
    let request = 0;
    const scroll = (): void => {
      box?.scrollTo(0, wanted);
      const isThere = Math.abs((box?.scrollTop ?? wanted) - wanted) < 1;
      if (!isThere && performance.now() < GROWING_TIME) request = requestAnimationFrame(scroll);
    };
    shown.add(name);
    scroll();
    remember(key, String(wanted), "sessionStorage");
    return () => cancelAnimationFrame(request);
  }, [name, key]);
  return (
    <div class="screen">
      <div
        class="scroller"
        ref={scroller}
        tabIndex={0}
        role="group"
        aria-label={title ?? "Start"}
        onScroll={({ currentTarget }) => remember(key, String(currentTarget.scrollTop), "sessionStorage")}
      >
        {title && <h3>{title}</h3>}
        {children}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </div>
  );
}
