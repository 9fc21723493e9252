/** An error in PatLang code. The library stays usable. */
export class PatLangError extends Error {}

/** Makes a fresh instance of the library, and runs its top level. */
export function load(options?: Options): Promise<Library>;
