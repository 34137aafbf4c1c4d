import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", "packages/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["web/**"],
    languageOptions: {
      globals: { ...globals.browser, ...globals.serviceworker },
    },
  },
  // Tests also pass functions into the page.
  {
    ignores: ["web/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
