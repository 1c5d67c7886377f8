// Filled in by bundle.js.
declare const WORKER_SOURCE: string;
declare const SOLVERS_GZIP: string;

declare module "*.txt" {
  const text: string;
  export default text;
}
