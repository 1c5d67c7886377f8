// Runs jobs away from the page's own thread.

import init, { run } from "../generated/rotamatch_web";

onmessage = async ({ data }: MessageEvent<{ solvers: WebAssembly.Module; job: string }>) => {
  try {
    await init({ module_or_path: data.solvers });
    run(data.job);
  } catch (error) {
    // A rejected promise would not reach the page.
    reportError(error);
  }
};
