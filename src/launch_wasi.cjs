// Runs the WASI command that is the first argument. It sees the files and the environment that a native one would.
// A worker runs it, because the main thread's stack holds fewer than 10,000 calls.
const { Worker } = require("node:worker_threads");

function run() {
  const { readFileSync } = require("node:fs");
  const { WASI } = require("node:wasi");
  const { workerData: args } = require("node:worker_threads");
  const env = { ...process.env, PWD: process.cwd() };
  const wasi = new WASI({ version: "preview1", args, env, preopens: { "/": "/" }, returnOnExit: true });
  const module = new WebAssembly.Module(readFileSync(args[0]));
  process.exit(wasi.start(new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport })));
}

// Node 20 can collect its WASI object in the middle of a fast call, once the module's memory passes 64 MB.
require("node:v8").setFlagsFromString("--no-turbo-fast-api-calls");

// Joining the worker's streams to Node's own would make the shared descriptors non-blocking.
const streams = { stdout: true, stderr: true };
const options = { eval: true, workerData: process.argv.slice(1), resourceLimits: { stackSizeMb: 1024 }, ...streams };
new Worker(`(${run})()`, options)
  .on("error", (/** @type {Error} */ error) => console.error(`error: ${error.message}`))
  .on("exit", (status) => process.exit(status));
