import { CoachError, count, isCoachError, shellQuote } from "@skills-coach/core";
import { aggregateRetro, draftRetroTasks, proposalsOf } from "@skills-coach/workflows/retro";
import { collectFrom, type RetroFlags, required, wantsJson } from "../retro-flags.js";
import { canAsk, confirm, print, printDiff, printJson, say } from "../terminal.js";

async function sampleReport(flags: RetroFlags): Promise<string> {
  const { folder } = await collectFrom(flags, undefined);
  await aggregateRetro({ inventory: folder, sample: true });
  return folder;
}

async function offer({ skill, path, plan }: ReturnType<typeof proposalsOf>[number], flags: RetroFlags) {
  const { diff, apply } = plan();
  if (diff === "") return "already applied";
  if (wantsJson(flags)) say(diff);
  else printDiff(`${path}\n${diff}`);
  if (!flags.yes && !canAsk()) {
    if (flags.sample) return "declined";
    throw new CoachError(
      "input",
      `There is no terminal to ask on. Pass --skill ${shellQuote(skill)} --yes to apply this edit.`,
    );
  }
  if (!flags.yes && !(await confirm(`Write this edit to ${skill}?`))) return "declined";
  apply();
  return "applied";
}

export async function applyCommand(folder: string | undefined, flags: RetroFlags): Promise<void> {
  const report = flags.sample ? await sampleReport(flags) : required(flags.report ?? folder, "--report");
  const skills: { skill: string; path: string; status: string; reason?: string }[] = [];
  for (const proposal of proposalsOf(report, flags.skill)) {
    const { skill, path } = proposal;
    try {
      skills.push({ skill, path, status: await offer(proposal, flags) });
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      say(`error: ${error.message}`);
      skills.push({ skill, path, status: "refused", reason: error.message });
      process.exitCode = 3;
    }
  }
  if (wantsJson(flags)) printJson({ skills });
  else
    print(
      skills.map(({ skill, status }) => `${skill}: ${status}`).join("\n") || "The report suggests no edit.",
    );
}

export async function tasksCommand(folder: string | undefined, flags: RetroFlags): Promise<void> {
  const inventory =
    (!flags.sample && (flags.inventory ?? folder)) || (await collectFrom(flags, undefined)).folder;
  const drafted = await draftRetroTasks({
    inventory,
    out: flags.out,
    onEvent: (event) => event.type === "notice" && say(`note: ${event.message}`),
  });
  if (wantsJson(flags)) return printJson(drafted);
  if (drafted.suites.length === 0)
    return print("These sessions hold no failure and no missed skill to draft a case from.");
  for (const { skill, skillDir, dir, cases, triggerCases } of drafted.suites) {
    print(
      `${skill ?? "No skill"}: ${count(cases, "eval case")}, ${count(triggerCases, "trigger case")} in ${dir}`,
    );
    if (skillDir)
      print(`  skills-coach coach ${shellQuote(skillDir)} --evals ${shellQuote(dir)} --model MODEL`, "dim");
  }
  print(
    "\nThese are drafts, and they quote your sessions. Read them first: `coach` sends them to the model that you name.",
  );
}
