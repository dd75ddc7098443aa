import type { GenerateRun } from "@skills-coach/core";
import { generateSkill } from "@skills-coach/workflows/auto";
import type { Command } from "commander";
import { print } from "../terminal.js";
import { type AutoFlags, enterRepository, runLoop } from "../unattended.js";

const exitCodes = { idle: 0, planned: 0, completed: 0, review_failed: 1, design_failed: 1, pr_failed: 5 };

function show({ recovered, idea, outcome, reason, url, branch }: GenerateRun): void {
  for (const id of recovered) print(`${id} was left in progress by an earlier run.`, "dim");
  if (!idea) {
    print(`${reason} \`skills-coach auto mine\` finds ideas.`);
    return;
  }
  print(
    `${idea.title} (${idea.id}, score ${idea.scores.composite}): ${outcome}`,
    exitCodes[outcome] ? "red" : "bold",
  );
  print(`  ${reason}`);
  if (outcome === "completed") print(`  ${url ?? `Pushed ${branch}`}`);
}

export async function generateCommand(flags: AutoFlags, command: Command): Promise<void> {
  const run = await runLoop({ options: enterRepository(flags, command), flags }, generateSkill, show);
  if (run) process.exitCode = exitCodes[run.outcome];
}
