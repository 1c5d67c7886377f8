// The solvers on the page's own thread, for all that is quick: reading, editing and drawing.

import init, * as binding from "../generated/rotamatch_web";
import type { Call, Fault, Reply } from "./messages";

type NameOf<Message> = Message extends object ? keyof Message : never;
type Content<Message, Name extends string> = Extract<Message, Record<Name, unknown>>[Name];

export type Outcome<Value> = { value: Value; fault?: undefined } | { value?: undefined; fault: Fault };

let compiled: WebAssembly.Module | undefined;

/** Rejects with what the browser lacks. */
export async function load(): Promise<void> {
  if (!("DecompressionStream" in window)) throw new Error("it cannot unpack the solvers");
  const packed = new Blob([Uint8Array.from(atob(SOLVERS_GZIP), (byte) => byte.charCodeAt(0))]);
  const bytes = await new Response(
    packed.stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  try {
    compiled = await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error(`it cannot run their WebAssembly (${String(cause)})`);
  }
  await init({ module_or_path: compiled });
}

export function solvers(): WebAssembly.Module | undefined {
  return compiled;
}

export function faultOf(message: string): Fault {
  return {
    message,
    place: null,
    help: [],
    rules: [],
    isLeftOver: false,
    meant: null,
    faceChoices: [],
    lacksFaceOrder: false,
  };
}

export function call<Name extends NameOf<Call>>(
  name: Name,
  content: Content<Call, Name>,
): Outcome<Content<Reply, Name>> {
  const reply = JSON.parse(binding.call(JSON.stringify({ [name]: content }))) as Record<string, unknown>;
  return reply.fault ? { fault: reply.fault as Fault } : { value: reply[name] as Content<Reply, Name> };
}

export function decode(file: ArrayBuffer, most: number): Outcome<string> {
  try {
    return { value: binding.decode(new Uint8Array(file), most) };
  } catch (reason) {
    return { fault: faultOf(String(reason)) };
  }
}
