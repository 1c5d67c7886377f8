// A search that follows from the state. Its result is always that of the job that is due now.

import { type ReadonlySignal, computed, effect, signal } from "@preact/signals";
import type { Answer, Block, Event, Fault, Job, Reading } from "./messages";
import { faultOf, solvers } from "./solvers";

export interface Result {
  status: "idle" | "running" | "done" | "stopped";
  answer?: Answer;
  solutions: Answer[];
  /** Whether `solutions` are all that there are. */
  isAll: boolean;
  output: string;
  design?: string;
  notes?: string[];
  corners?: Block["corners"];
  reading?: Reading;
  progress?: { text: string; fraction: number | null };
  fault?: Fault;
}

const IDLE: Result = { status: "idle", solutions: [], isAll: false, output: "" };
const RUNNING: Result = { ...IDLE, status: "running" };
/** What a running search reports is shown at most this often, in milliseconds. Drawing it takes time. */
const REPORT_PAUSE = 300;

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
  /** The result with all that has arrived, and the timer after which that is shown. */
  private newest = IDLE;
  private pause?: number;

  /** `pixels` are those of the job's picture, if it has one. */
  constructor(
    job: () => Job | null,
    private readonly pixels?: () => Uint8ClampedArray | undefined,
  ) {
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
    if (this.newest.status !== "running") return;
    this.ticket++;
    this.worker?.terminate();
    this.worker = undefined;
    this.newest = { ...this.newest, status: "stopped" };
    this.show(this.latest.peek().job);
  }

  private show(job: string | null): void {
    clearTimeout(this.pause);
    this.pause = undefined;
    this.latest.value = { job, result: this.newest };
  }

  /** Starts a stopped search again. */
  resume(): void {
    if (this.result.peek().status === "stopped") this.start(this.due.peek());
  }

  private start(job: string | null): void {
    this.stop();
    this.newest = job === null ? IDLE : RUNNING;
    this.show(job);
    if (job === null) return;
    const ticket = ++this.ticket;
    const receive = (event: Event): void => {
      if (ticket !== this.ticket) return;
      this.newest = after(this.newest, event);
      if (event.kind === "done") this.show(job);
      else this.pause ??= setTimeout(() => this.show(job), REPORT_PAUSE);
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
    this.worker.postMessage({ solvers: solvers(), job, pixels: this.pixels?.() });
  }
}
