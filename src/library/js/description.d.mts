/** What `javascript.rs` writes at the top of a module. The types are spelt as in PatLang. */
export const description: {
  file: string;
  exports: (Declared & { symbol: string })[];
  imports: (Declared & { library: string; place: string })[];
};

interface Declared {
  name: string;
  params: [name: string, type: string][];
  result: string | null;
}
