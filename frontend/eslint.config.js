import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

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
  {
    files: ["src/{components,lib}/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              group: ["**/features/**", "**/app/**"],
              message: "Shared code must not depend on the features that use it.",
            },
          ],
        },
      ],
    },
  },
);
