// Usage: node wasi.mjs PROGRAM.wasm [ARGS]
// A plain WASI host, to show that a module needs nothing from `patc run`. It runs in a worker for the larger stack.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";
import { Worker, isMainThread, workerData } from "node:worker_threads";

if (isMainThread) {
  const options = { workerData: process.argv.slice(2), resourceLimits: { stackSizeMb: 256 } };
  new Worker(new URL(import.meta.url), options).on("exit", (status) => (process.exitCode = status));
} else {
  const env = { ...process.env, PWD: process.cwd() };
  const wasi = new WASI({ version: "preview1", args: workerData, env, preopens: { "/": "/" }, returnOnExit: true });
  const module = new WebAssembly.Module(readFileSync(workerData[0]));
  process.exit(wasi.start(new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport })));
}
