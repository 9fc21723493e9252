import { description } from "./description.mjs";

const encoder = new TextEncoder();

class Exit extends Error {
  constructor(status) {
    super(`the program called exit(${status})`);
    this.status = status;
  }
}

/** Node's stream of this name, or else whole lines on the console. */
function defaultWriter(stream, log) {
  if (globalThis.process?.[stream]) return (text) => process[stream].write(text);
  let unfinished = "";
  return (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) log("%s", line);
  };
}

/** As much of WASI preview 1 as a program without files needs. */
function makeWasi(instance, options) {
  const { args = [], env = {}, stdin = "", stdout, stderr } = options;
  const [BAD_DESCRIPTOR, NOT_SUPPORTED] = [8, 52];
  const get = (address) => instance.view.getUint32(address >>> 0, true);
  const set = (address, value) => instance.view.setUint32(address >>> 0, value, true);
  const vectors = (list, count) =>
    Array.from({ length: count }, (_, index) => instance.bytes(get(list + 8 * index), get(list + 8 * index + 4)));

  const textList = (texts) => {
    const encoded = texts.map((text) => encoder.encode(`${text}\0`));
    const sizes = (count, size) => {
      set(count, encoded.length);
      set(
        size,
        encoded.reduce((sum, bytes) => sum + bytes.length, 0),
      );
      return 0;
    };
    const copy = (list, room) => {
      encoded.forEach((bytes, index) => {
        set(list + 4 * index, room);
        instance.bytes(room, bytes.length).set(bytes);
        room += bytes.length;
      });
      return 0;
    };
    return [sizes, copy];
  };
  const [args_sizes_get, args_get] = textList([description.file, ...args]);
  const [environ_sizes_get, environ_get] = textList(Object.entries(env).map((pair) => pair.join("=")));

  // A write may end inside a character, so each stream has a decoder of its own.
  const streamTo = (write) => {
    const text = new TextDecoder("utf-8", { ignoreBOM: true });
    return (bytes) => bytes.length > 0 && write(text.decode(bytes, { stream: true }));
  };
  const streams = {
    1: streamTo(stdout ?? defaultWriter("stdout", console.log)),
    2: streamTo(stderr ?? defaultWriter("stderr", console.error)),
  };
  let input = typeof stdin === "string" ? encoder.encode(stdin) : stdin;

  const calls = {
    args_sizes_get,
    args_get,
    environ_sizes_get,
    environ_get,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    fd_write(descriptor, list, count, written) {
      if (!streams[descriptor]) return BAD_DESCRIPTOR;
      const parts = vectors(list, count);
      set(
        written,
        parts.reduce((sum, bytes) => sum + bytes.length, 0),
      );
      parts.forEach(streams[descriptor]);
      return 0;
    },
    fd_read(descriptor, list, count, read) {
      if (descriptor !== 0) return BAD_DESCRIPTOR;
      const before = input.length;
      for (const room of vectors(list, count)) {
        room.set(input.subarray(0, room.length));
        input = input.subarray(room.length);
      }
      set(read, before - input.length);
      return 0;
    },
    clock_time_get(clock, _precision, time) {
      const nanoseconds = clock === 0 ? BigInt(Date.now()) * 1000000n : BigInt(Math.round(performance.now() * 1e6));
      instance.view.setBigUint64(time >>> 0, nanoseconds, true);
      return 0;
    },
    random_get(address, size) {
      const LIMIT = 65536;
      for (let at = 0; at < size; at += LIMIT)
        crypto.getRandomValues(instance.bytes(address + at, Math.min(LIMIT, size - at)));
      return 0;
    },
    // The runtime waits on one thing at a time. Streams are always ready, and a page cannot sleep but by spinning.
    poll_oneoff(subscription, event, _count, events) {
      const kind = instance.view.getUint8(subscription + 8);
      const wait = kind === 0 ? Number(instance.view.getBigUint64(subscription + 24, true)) / 1e6 : 0;
      for (const end = performance.now() + wait; performance.now() < end;);
      instance.bytes(event, 32).fill(0).set(instance.bytes(subscription, 8));
      instance.view.setUint8(event + 10, kind);
      set(events, 1);
      return 0;
    },
  };
  return new Proxy(calls, { get: (known, name) => known[name] ?? (() => NOT_SUPPORTED) });
}

export { Exit, encoder, makeWasi };
