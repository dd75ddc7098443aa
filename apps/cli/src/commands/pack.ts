import { relative } from "node:path";
import { count } from "@skills-coach/core";
import type { Config } from "@skills-coach/workflows";
import { packSkill } from "@skills-coach/workflows/check";
import { findingLines, ruleChoices } from "../check-findings.js";
import { print, printJson, say } from "../terminal.js";

interface PackFlags {
  json?: boolean;
  outputDir?: string;
  out?: string;
  for?: string[];
  disable?: string[];
}

export async function packCommand(
  path: string,
  flags: PackFlags,
  settings?: Config["check"] & { granted?: string[] },
): Promise<void> {
  const packed = await packSkill({
    path,
    granted: settings?.granted,
    outputDir: flags.outputDir ?? flags.out,
    ...ruleChoices(flags, settings),
  });
  const { file, refusals, findings, files, leftOut, bytes, sha256 } = packed;
  if (!file) process.exitCode = 1;
  if (flags.json) return printJson(packed);
  const folder = path.replace(/(^|[/\\])skill\.md$/i, "");
  for (const finding of file ? findings : refusals) process.stderr.write(findingLines(folder, finding));
  if (!file) {
    const cause = refusals.some(({ rule }) => rule === "secret") ? "holds a secret" : "won't load";
    return say(`Nothing was packed: the skill ${cause}.`);
  }
  for (const [reason, items] of Map.groupBy(leftOut, (item) => item.reason)) {
    const more = items.length > 3 ? ` and ${items.length - 3} more` : "";
    const names = items.slice(0, 3).map((item) => item.path);
    print(`Left out (${reason}): ${names.join(", ")}${more}`, "dim");
  }
  print(
    `Wrote ${relative(".", file)}: ${count(files.length, "file")}, ${count(bytes, "byte")}, SHA-256 ${sha256}`,
  );
}
