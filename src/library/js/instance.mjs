import { description } from "./description.mjs";
import { Exit, encoder, makeWasi } from "./wasi.mjs";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Each integer type's least and greatest value. */
const RANGES = { ptr: [-(2n ** 31n), 2n ** 32n - 1n] };
for (const bits of [8n, 16n, 32n, 64n]) {
  RANGES[`i${bits}`] = [-(1n << (bits - 1n)), (1n << (bits - 1n)) - 1n];
  RANGES[`u${bits}`] = [0n, (1n << bits) - 1n];
}

// prettier-ignore
const GETTERS = {
  i8: "getInt8", i16: "getInt16", i32: "getInt32", i64: "getBigInt64", f32: "getFloat32", f64: "getFloat64",
  u8: "getUint8", u16: "getUint16", u32: "getUint32", u64: "getBigUint64",
  bool: "getUint8", ptr: "getUint32", cstr: "getUint32",
};

let compiled;

async function compile() {
  const url = new URL(`./${encodeURIComponent(description.file)}`, import.meta.url);
  if (url.protocol === "file:") return WebAssembly.compile(await (await import("node:fs/promises")).readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A running module, and the conversions between its values and JavaScript's. */
class Instance {
  /** @type {Record<string, any>} */
  exports = {};
  #view;

  static async create(options) {
    const self = new Instance();
    const source = options.wasm ?? (await (compiled ??= compile()));
    const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
    const system = options.wasi ? { ...options.wasi.wasiImport } : makeWasi(self, options);
    system.proc_exit = (status) => {
      throw new Exit(status);
    };
    const imports = Object.assign(Object.create(null), { wasi_snapshot_preview1: system });
    for (const declared of description.imports) {
      (imports[declared.library] ??= { __proto__: null })[declared.name] = self.#import(declared, options.imports);
    }
    self.exports = (await WebAssembly.instantiate(module, imports)).exports;
    options.wasi?.initialize({ exports: { memory: self.exports.memory } });
    self.view.setInt32(self.exports.pat_stack_calls_left.value, options.maxDepth ?? 5000, true);
    self.exports.__wasm_call_ctors();
    return self;
  }

  /** Calls into the module. A host function's exception leaves it without unwinding, so its stack is put back. */
  enter(call, args) {
    const { __stack_pointer: pointer, pat_stack_calls_left: counter } = this.exports;
    const [top, callsLeft] = [pointer.value, this.view.getInt32(counter.value, true)];
    try {
      return call(...args);
    } catch (error) {
      pointer.value = top;
      this.view.setInt32(counter.value, callsLeft, true);
      throw error;
    }
  }

  /** Growing the memory replaces its buffer. */
  get view() {
    const { buffer } = this.exports.memory;
    return this.#view?.buffer === buffer ? this.#view : (this.#view = new DataView(buffer));
  }

  bytes(address, size) {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, size);
  }

  read(type, address) {
    return this.fromC(type, this.view[GETTERS[type]](address, true));
  }

  fromC(type, value) {
    if (type === "bool") return value !== 0;
    if (type === "u64") return BigInt.asUintN(64, value);
    if (type === "u32" || type === "ptr" || type === "bytes") return value >>> 0;
    if (type !== "cstr") return value;
    const rest = this.bytes(value);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** A string is copied into the module's memory, and its address added to `texts`, for `free`. */
  toC(type, value, what, texts) {
    const expected = type === "cstr" ? "string" : type === "bool" ? "boolean" : "number";
    if (typeof value !== expected && !(typeof value === "bigint" && type in RANGES)) {
      throw new TypeError(`${what} must be a ${expected}, not ${value === null ? "null" : typeof value}`);
    }
    if (type === "cstr") {
      if (value.includes("\0")) throw new RangeError(`${what} holds a NUL character`);
      const bytes = encoder.encode(`${value}\0`);
      texts.push(this.exports.pat_library_allocate(bytes.length));
      this.bytes(texts.at(-1), bytes.length).set(bytes);
      return texts.at(-1);
    }
    if (!(type in RANGES)) return value;
    const [least, greatest] = RANGES[type];
    if (!(typeof value === "bigint" || Number.isSafeInteger(value)) || value < least || value > greatest) {
      throw new RangeError(`${what} is ${value}, which is not exactly an ${type}`);
    }
    return type.endsWith("64") ? BigInt(value) : Number(value);
  }

  free(texts) {
    while (texts.length > 0) this.exports.pat_library_free(texts.pop());
  }

  #import({ library, name, params, result, place }, imports) {
    const call = imports?.[library]?.[name];
    if (typeof call !== "function") {
      throw new Error(`${place}: error: the host gives no function \`${name}\` in the library \`${library}\``);
    }
    const texts = [];
    return (...args) => {
      const value = call(...params.map(([, type], index) => this.fromC(type, args[index])));
      this.free(texts);
      return result && this.toC(result, value, `the result of ${name}`, texts);
    };
  }
}

export { Instance };
