import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(globalIgnores(["target", "**/vendor", ".postgres", ".venv"]), js.configs.recommended, typescript.configs.recommended, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    // A missing `await` lets a test pass without checking anything.
    "@typescript-eslint/no-floating-promises": "error",
    // Playwright reads a fixture's dependencies from its first parameter, even when it has none.
    "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
    // The type checker knows each environment's globals.
    "no-undef": "off",
  },
});
