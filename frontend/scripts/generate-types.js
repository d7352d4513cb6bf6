// Writes src/lib/api.d.ts from the application's OpenAPI document.
// PYTHON names an interpreter that has aliquot installed; by default the checkout's .venv.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import openapiTS, { astToString } from "openapi-typescript";

const frontend = join(import.meta.dirname, "..");
const inVenv = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";
const python = process.env.PYTHON ?? join(frontend, "..", ".venv", inVenv);
const program = `
import json
from aliquot.app import openapi_document
print(json.dumps(openapi_document()))`;

const document = JSON.parse(execFileSync(python, ["-c", program], { maxBuffer: 2 ** 26 }));
// A request field with a default may be left out.
const types = await openapiTS(document, { defaultNonNullable: false });
const header = "// Generated from the OpenAPI document by `npm run types`.\n\n";
writeFileSync(join(frontend, "src", "lib", "api.d.ts"), header + astToString(types));
