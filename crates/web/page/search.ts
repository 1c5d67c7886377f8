// A search that follows from the state. Its result is always that of the job that is due now.

import { type ReadonlySignal, computed, effect, signal } from "@preact/signals";
import type { Answer, Event, Fault, Job } from "./messages";
import { faultOf, solvers } from "./solvers";

export interface Result {
  status: "idle" | "running" | "done" | "stopped";
  answer?: Answer;
  solutions: Answer[];
  /** Whether `solutions` are all that there are. */
  isAll: boolean;
  output: string;
  design?: string;
  progress?: { text: string; fraction: number | null };
  fault?: Fault;
}

const IDLE: Result = { status: "idle", solutions: [], isAll: false, output: "" };
const RUNNING: Result = { ...IDLE, status: "running" };
const SOURCE = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

function after(result: Result, event: Event): Result {
  switch (event.kind) {
    case "solution":
      return { ...result, solutions: [...result.solutions, event.value] };
    case "exhausted":
      return { ...result, isAll: event.value };
    case "output":
      return { ...result, output: result.output + event.value };
    case "done":
      return { ...result, status: "done" };
    default:
      return { ...result, [event.kind]: event.value };
  }
}

export class Search {
  readonly result: ReadonlySignal<Result>;
  private readonly due: ReadonlySignal<string | null>;
  private readonly latest = signal<{ job: string | null; result: Result }>({ job: null, result: IDLE });
  private worker?: Worker;
  /** Tells the events of the job in hand from those of any before it. */
  private ticket = 0;

  constructor(job: () => Job | null) {
    this.due = computed(() => {
      const due = job();
      return due && JSON.stringify(due);
    });
    this.result = computed(() => {
      const { job, result } = this.latest.value;
      return job === this.due.value ? result : this.due.value === null ? IDLE : RUNNING;
    });
    effect(() => this.start(this.due.value));
  }

  /** A busy worker cannot listen, so it is ended. What it has posted is kept. */
  stop(): void {
    const { job, result } = this.latest.peek();
    if (result.status !== "running") return;
    this.ticket++;
    this.worker?.terminate();
    this.worker = undefined;
    this.latest.value = { job, result: { ...result, status: "stopped" } };
  }

  /** Starts a stopped search again. */
  resume(): void {
    if (this.result.peek().status === "stopped") this.start(this.due.peek());
  }

  private start(job: string | null): void {
    this.stop();
    this.latest.value = { job, result: job === null ? IDLE : RUNNING };
    if (job === null) return;
    const ticket = ++this.ticket;
    const receive = (event: Event): void => {
      if (ticket === this.ticket)
        this.latest.value = { job, result: after(this.latest.peek().result, event) };
    };
    this.worker ??= new Worker(SOURCE);
    this.worker.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as Event);
    this.worker.onerror = () => {
      receive({
        kind: "fault",
        value: faultOf("the solver broke off; the puzzle may need more memory than this browser gives"),
      });
      this.stop();
    };
    this.worker.postMessage({ solvers: solvers(), job });
  }
}
