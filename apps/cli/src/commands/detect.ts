import { join } from "node:path";
import { detect } from "@skills-coach/workflows";
import type { Flags } from "../flags.js";
import { print, printJson } from "../terminal.js";

export async function detectCommand(path: string, { out, json }: Flags): Promise<void> {
  const found = await detect({ path, out });
  if (json) printJson(found.json);
  else if (out) print(`Wrote ${join(out, "code_capabilities.json")} and .md.`);
  else print(found.markdown.replace(/\\([^\w\s|])|\\(_)/g, "$1$2").trimEnd());
}
