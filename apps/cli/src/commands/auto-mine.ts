import { resolve } from "node:path";
import { count, type MineRun } from "@skills-coach/core";
import { mineIdeas } from "@skills-coach/workflows/auto/mine";
import type { Command } from "commander";
import { print, printColumns } from "../terminal.js";
import { type AutoFlags, enterRepository, runLoop } from "../unattended.js";

interface MineFlags extends AutoFlags {
  project?: string[];
  lookbackDays?: number;
}

function showRequest({ model, system, user }: NonNullable<MineRun["request"]>): void {
  print(`${model ?? "A model that you name"} would be sent this and nothing else:`, "bold");
  print(`\n${system}\n\n${user}\n`);
}

function show({ dryRun, request, sessions, patterns, added, duplicates, top, backlogSize }: MineRun): void {
  if (dryRun && request) showRequest(request);
  if (sessions === 0)
    print("No session was found. Name the projects to read with --project or auto.projects.");
  else print(`${count(patterns.length, "new pattern")} in ${count(sessions, "session")}.`);
  for (const { title, of } of duplicates) print(`Dropped "${title}": it repeats "${of}".`, "dim");
  const ideas = count(added.length, "idea");
  print(dryRun ? `The rules alone would add ${ideas}.` : `Added ${ideas}. The backlog holds ${backlogSize}.`);
  if (top.length === 0) return;
  const rows = top.map(({ id, title, scores: { composite, novelty, feasibility, value } }) =>
    [id, composite, novelty, feasibility, value, title].map(String),
  );
  printColumns([["Id", "Score", "Novelty", "Feasibility", "Value", "Idea"], ...rows]);
}

export async function mineCommand(flags: MineFlags, command: Command): Promise<void> {
  const options = enterRepository(flags, command, {
    "auto.projects": flags.project?.map((path) => resolve(path)),
    "auto.lookback_days": flags.lookbackDays,
  });
  await runLoop({ options, flags }, mineIdeas, show);
}
