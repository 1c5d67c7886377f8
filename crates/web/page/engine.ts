// A worker that does one job at a time. A new job silences the one before, so nothing stale arrives.

import type { Listeners, Order, Request } from "./protocol";

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([Uint8Array.from(atob(SOLVERS_GZIP), (byte) => byte.charCodeAt(0))]);
  const bytes = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
}

const solvers = compile();
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  private worker?: Worker;
  private listeners?: object;

  start<Model>(request: Request, text: string | Uint8Array, listeners: Listeners<Model>): void {
    this.stop();
    this.listeners = listeners;
    const fail = (message: string): void => {
      if (this.listeners !== listeners) return;
      this.stop();
      listeners.fault?.({ message });
      listeners.done?.();
    };
    const send = (module: WebAssembly.Module): void => {
      if (this.listeners !== listeners) return;
      const worker = (this.worker ??= new Worker(source));
      worker.onerror = () =>
        fail("the solver broke off; the puzzle may need more memory than this browser gives");
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        if (this.listeners !== listeners) return;
        const event = JSON.parse(data) as { kind: keyof Listeners; value: never };
        if (event.kind === "done") this.listeners = undefined;
        listeners[event.kind]?.(event.value);
      };
      const file = typeof text === "string" ? new TextEncoder().encode(text) : text;
      worker.postMessage({ solvers: module, request, file } satisfies Order);
    };
    solvers
      .then(send)
      .catch(() => fail("this browser cannot run the solvers, which need WebAssembly with SIMD"));
  }

  /** A busy worker cannot listen, so it is ended. */
  stop(): void {
    if (!this.listeners) return;
    this.worker?.terminate();
    this.worker = this.listeners = undefined;
  }
}
