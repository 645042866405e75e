// Paths start at the repository's root, where `npm run lint` runs ESLint so that it reaches the page's script.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/output/html/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from users' files must stay text.",
        })),
      ],
    },
  },
  // Functions that the test passes to the browser run there.
  { files: ["tests/clients/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
