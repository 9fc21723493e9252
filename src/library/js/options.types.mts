export interface Options {
  /** The module itself, if it is not to be loaded from beside this file. */
  wasm?: BufferSource | WebAssembly.Module;
  args?: string[];
  env?: Record<string, string>;
  /** All of standard input. */
  stdin?: string | Uint8Array;
  /** These take the text as it is written. Without them it goes to Node's streams, or to the console. */
  stdout?: (text: string) => void;
  stderr?: (text: string) => void;
  /** The functions that `extern "LIBRARY" fn NAME` declares, by library and name. */
  imports?: Record<string, Record<string, (...args: never[]) => unknown>>;
  /** How deep calls may go, 5000 unless set. A larger number needs a host with a larger stack. */
  maxDepth?: number;
  /** An instance of Node's `WASI`, for files. It takes the place of `args`, `env` and the streams. */
  wasi?: { wasiImport: object; initialize(instance: object): void };
}
