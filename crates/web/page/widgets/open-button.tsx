// Choosing a file to open.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { openFile } from "../files";
import type { AnyStore } from "../store";
import { Button } from "./controls";

interface Props {
  store: AnyStore;
  children: string;
  class?: string;
  /** Where a picture is to come from. Without this, any file is offered. */
  picture?: "camera" | "file";
}

export function OpenButton({ store, children, class: look, picture }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    openFile(store, currentTarget.files?.[0]);
    currentTarget.value = "";
  };
  return (
    <>
      <Button class={look} onPress={() => picker.current?.click()}>
        {children}
      </Button>
      <input
        type="file"
        hidden
        accept={picture && "image/*"}
        capture={picture === "camera" ? "environment" : undefined}
        ref={picker}
        onChange={pick}
      />
    </>
  );
}
