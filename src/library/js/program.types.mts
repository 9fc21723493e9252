/** Runs the program in a fresh instance, and gives its exit status. */
export function run(options?: Options): Promise<number>;
