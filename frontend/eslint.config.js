import { readdirSync } from "node:fs";

import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const FEATURES = readdirSync(new URL("src/features", import.meta.url));

function forbidImports(files, regex, message) {
  const rules = { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] };
  return { files: [files], rules };
}

export default defineConfig(
  { ignores: ["dist", "src/lib/api.d.ts"] },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [
      js.configs.recommended,
      typescript.configs.recommended,
      reactHooks.configs.flat.recommended,
    ],
    // Reports what the React Compiler would skip, and the build does not use that compiler.
    rules: { "react-hooks/incompatible-library": "off" },
  },
  forbidImports(
    "src/{components,lib}/**",
    "/(features|app)/",
    "Shared code must not depend on the features that use it.",
  ),
  forbidImports(
    "src/features/**",
    `/(features|app)/|\\.\\./(${FEATURES.join("|")})/`,
    "Features are independent: move what they share to components/ or lib/.",
  ),
);
