// Calls wasm32 libraries and a program. The compiler checks it against their types, and Node then runs it.
import * as broken from "./broken.mjs";
import { run } from "./echo.mjs";
import { PatLangError, load } from "./pricing.mjs";

function outcome(call: () => unknown): unknown {
  try {
    return call();
  } catch (error) {
    return error instanceof PatLangError ? error.message : (error as Error).name;
  }
}

let printed = "";
const stdout = (text: string): void => void (printed += text);
const [one, other] = [await load({ stdout }), await load({ stdout })];
one.sell();
const amount: number = one.price(2.5, 4);
const wide: bigint = one.complement(1n);
console.log(JSON.stringify(printed), amount, wide, one.sales(), other.sales());
console.log(one.greet("Zoë"), one.is_small(1, false), one.third(1.5), one.twice(100));
console.log(outcome(() => one.price(1, -4)));
console.log(String(outcome(() => one.endless())).split(":", 2), one.digits(300));
console.log(
  outcome(() => one.twice(256)),
  outcome(() => one.price(1, 0.5)),
  outcome(() => one.greet("a\0")),
);
// @ts-expect-error A string is not a number.
console.log(outcome(() => one.price("1", 1)));
console.log(await broken.load().catch((error: Error) => error.message));

printed = "";
const imports = { page: { shout: (text: string, times: number): string => text.toUpperCase().repeat(times) } };
const status: number = await run({ args: ["é"], stdin: "typed\n", stdout, imports });
console.log(status, JSON.stringify(printed));
console.log(await run().catch((error: Error) => error.message));
