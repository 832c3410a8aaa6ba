// Lint rules for the pages and for their tests. Paths start at the project's root.

import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: build elements and set textContent.",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    files: ["src/**/*.js", "web/site/transport.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markupSinks] },
  },
  {
    files: ["web/site/{worker,offline}.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.worker, SITE: "readonly" } },
  },
  {
    // Tests run in Node, and hand some functions to the page.
    files: ["tests/browser/*.mjs", "benches/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
