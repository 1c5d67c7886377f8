// Choosing a file to open.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { openFile } from "../files";
import type { AnyStore } from "../store";
import { Button } from "./controls";

export function OpenButton({ store, children }: { store: AnyStore; children: string }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    openFile(store, currentTarget.files?.[0]);
    currentTarget.value = "";
  };
  return (
    <>
      <Button onPress={() => picker.current?.click()}>{children}</Button>
      <input type="file" hidden ref={picker} onChange={pick} />
    </>
  );
}
