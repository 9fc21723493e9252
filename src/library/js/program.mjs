import { Instance } from "./instance.mjs";
import { Exit } from "./wasi.mjs";

export async function run(options = {}) {
  const instance = await Instance.create(options);
  try {
    instance.exports._start();
    return 0;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    throw error;
  }
}
