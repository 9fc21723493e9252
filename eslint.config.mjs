import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target", "examples/web/factors.*"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.mts"] })),
];
