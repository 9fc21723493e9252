import { description } from "./description.mjs";
import { Instance } from "./instance.mjs";

export class PatLangError extends Error {
  name = "PatLangError";
}

export async function load(options = {}) {
  const instance = await Instance.create(options);
  const { exports } = instance;
  const check = (status) => {
    if (status !== 0) throw new PatLangError(instance.fromC("cstr", exports.pat_library_error()));
  };
  check(exports.pat_library_init());
  const result = exports.pat_library_allocate(8) >>> 0;

  const wrap = (declared) => {
    const call = exports[declared.symbol];
    const params = declared.params.map(([name, type]) => ({ type, what: `argument ${name} of ${declared.name}` }));
    return (...args) => {
      if (args.length !== params.length) {
        throw new TypeError(`${declared.name} takes ${params.length} arguments, not ${args.length}`);
      }
      const texts = [];
      try {
        const given = params.map(({ type, what }, index) => instance.toC(type, args[index], what, texts));
        check(instance.enter(call, [...given, result]));
        return declared.result ? instance.read(declared.result, result) : undefined;
      } finally {
        instance.free(texts);
      }
    };
  };
  return Object.fromEntries(description.exports.map((declared) => [declared.name, wrap(declared)]));
}
