// Runs jobs away from the page's own thread.

import init, { run } from "../generated/rotamatch_web";

interface Message {
  solvers: WebAssembly.Module;
  job: string;
  pixels?: Uint8ClampedArray;
}

onmessage = async ({ data }: MessageEvent<Message>) => {
  try {
    await init({ module_or_path: data.solvers });
    run(data.job, new Uint8Array(data.pixels ?? []));
  } catch (error) {
    // A rejected promise would not reach the page.
    reportError(error);
  }
};
