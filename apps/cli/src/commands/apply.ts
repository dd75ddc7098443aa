import { CoachError, count } from "@skills-coach/core";
import { findRun, planApplication } from "@skills-coach/run-manager";
import { runsDirectory } from "@skills-coach/workflows";
import { configFrom, type Flags } from "../flags.js";
import { canAsk, confirm, print, printJson, say } from "../terminal.js";

const colours: Record<string, "green" | "red" | "cyan"> = { "+": "green", "-": "red", "@": "cyan" };

export async function applyCommand(reference: string, flags: Flags): Promise<void> {
  const run = findRun(runsDirectory(configFrom(flags)), reference);
  const { diff, skillDir, proven, apply } = planApplication(run);
  if (flags.json) say(diff);
  else for (const line of diff.split(/\r?\n/)) print(line, colours[line.charAt(0)]);
  if (!proven) say("These changes are not proven to be better.");
  if (!flags.yes && !canAsk())
    throw new CoachError(
      "input",
      "Nothing was written: there is no terminal to ask on. Pass --yes to apply.",
    );

  const files = flags.yes || (await confirm(`Write these changes to ${skillDir}?`)) ? apply() : [];
  if (flags.json) printJson({ applied: files.length > 0, proven, skillDir, files });
  else
    print(
      files.length > 0 ? `Changed ${count(files.length, "file")} in ${skillDir}.` : "Nothing was written.",
    );
}
