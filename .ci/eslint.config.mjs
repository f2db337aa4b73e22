import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // Solutions are plain scripts: a function problem's `solution` is neither exported nor called.
  { files: ["**/*.js", "**/*.cjs"], languageOptions: { sourceType: "script", globals: globals.node } },
];
