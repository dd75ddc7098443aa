import { type Change, CoachError, clip, count } from "@skills-coach/core";
import { findRun, planWithUnproven } from "@skills-coach/run-manager";
import { planChanges, readChanges, readSuggestions, runsDirectory } from "@skills-coach/workflows";
import { configFrom, type Flags } from "../flags.js";
import { canAsk, choose, confirm, print, printDiff, printJson, say } from "../terminal.js";

const ids = (lists?: string[]) => lists?.flatMap((list) => list.split(",")).map((id) => id.trim());
const label = ({ id, summary }: Change) => `${id}  ${clip(summary, 160)}`;

export async function applyCommand(reference: string, flags: Flags): Promise<void> {
  if (flags.withUnproven && (flags.pick || flags.only || flags.skip))
    throw new CoachError("input", "--with-unproven takes every change. Leave out --pick, --only and --skip.");
  const run = findRun(runsDirectory(configFrom(flags)), reference);
  const changes = readChanges(run);
  let only = ids(flags.only);
  if (flags.pick) {
    if (!canAsk())
      throw new CoachError("input", "--pick needs a terminal. Name the changes with --only or --skip.");
    const suggestions = readSuggestions(run);
    if (changes.length > 0 || suggestions.length === 0) planChanges(run);
    only = await choose("Which changes do you want?", [
      ...changes.map((change) => ({ value: change.id, label: label(change) })),
      ...suggestions.map((change) => ({
        value: change.id,
        label: `${label(change)} (suggested)`,
        isOff: true,
      })),
    ]);
  }
  const { diff, skillDir, proven, apply } = flags.withUnproven
    ? planWithUnproven(run)
    : planChanges(run, { only, skip: ids(flags.skip) });
  if (flags.json) say(diff);
  else printDiff(diff);
  const partial = Boolean(only ?? flags.skip);
  if (!partial && !flags.withUnproven && changes.length > 1)
    say(`${changes.map(label).join("\n")}\nTo take only some, use --pick, --only or --skip.\n`);
  if (!proven)
    say(
      partial
        ? "Some of these changes have no proof of their own, so this set is unproven."
        : "These changes are not proven to be better.",
    );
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
