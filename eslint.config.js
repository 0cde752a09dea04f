// Every script is checked, but for those in lint/exempt.json, which are older than the check.

import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import { defineConfig, globalIgnores, includeIgnoreFile } from "eslint/config";
import globals from "globals";

import exempt from "./lint/exempt.json" with { type: "json" };

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL(".gitignore", import.meta.url))),
  globalIgnores(exempt),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A reader's text must stay text: build elements with parts/dom.js.",
        })),
      ],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["*.js", "lint/*.js"], languageOptions: { globals: globals.node } },
);
