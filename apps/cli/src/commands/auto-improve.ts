import { join } from "node:path";
import type { ImproveRun, Turn } from "@skills-coach/core";
import { scoreChange } from "@skills-coach/report/auto";
import { improveSkills } from "@skills-coach/workflows/auto";
import type { Command } from "commander";
import { print } from "../terminal.js";
import { type AutoFlags, enterRepository, runLoop } from "../unattended.js";

interface ImproveFlags extends AutoFlags {
  skill?: string;
  all?: boolean;
  exclude?: string[];
}

const isTrouble = ({ outcome }: Turn) => outcome === "failed" || outcome === "undelivered";

function show({ turns, passedOver }: ImproveRun): void {
  for (const { skill, reason } of passedOver) print(`Passed over ${skill}: ${reason}.`, "dim");
  for (const turn of turns) {
    const { skill, outcome, reason, score, url, branch, runDir } = turn;
    print(
      `${skill}: ${outcome}${score === null ? "" : ` (score ${scoreChange(turn)})`}`,
      isTrouble(turn) ? "red" : "bold",
    );
    if (outcome !== "healthy") print(`  ${reason}`);
    if (outcome === "proposed") print(`  ${url ?? `Pushed ${branch}`}`);
    else if (branch) print("  The next run sends it again.");
    else if (runDir) print(`  Report: ${join(runDir, "report.html")}`, "dim");
  }
  if (turns.length === 0) print("No skill is due.");
}

export async function improveCommand(flags: ImproveFlags, command: Command): Promise<void> {
  const options = { ...enterRepository(flags, command), skill: flags.skill, all: flags.all };
  options.config.auto.exclude.push(...(flags.exclude ?? []));
  const run = await runLoop({ options, flags }, improveSkills, show);
  if (run?.turns.some(isTrouble)) process.exitCode = 5;
}
