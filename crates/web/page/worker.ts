// Runs requests away from the page's own thread.

import init, { run } from "../generated/rotamatch_web";
import type { Order } from "./protocol";

onmessage = async ({ data }: MessageEvent<Order>) => {
  try {
    await init({ module_or_path: data.solvers });
    run(JSON.stringify(data.request), data.file);
    postMessage(JSON.stringify({ kind: "done" }));
  } catch (error) {
    // A rejected promise would not reach the page.
    reportError(error);
  }
};
