import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Loop } from "@skills-coach/core";
import { foundConfig } from "@skills-coach/workflows";
import { type ScheduleOptions, schedule } from "@skills-coach/workflows/auto/schedule";
import type { Command } from "commander";
import { print, printColumns, printJson, say } from "../terminal.js";
import { type AutoFlags, enterRepository } from "../unattended.js";

interface ScheduleFlags extends AutoFlags, Pick<ScheduleOptions, "target"> {
  jobs?: Loop[];
  from?: string;
}

const ownOptions = ["repo", "keys", "target", "jobs", "from", "dryRun", "json"];

/** The options that were given for the jobs, as a command line. */
function jobArguments(flags: ScheduleFlags, command: Command, repo: string): string[] {
  // A workflow runs in a checkout of its own.
  const found = flags.config ? undefined : foundConfig(existsSync("SKILL.md") ? repo : undefined);
  // Nobody is there to accept the file, so the workflow names one that is in force here.
  const inForce = found?.withheld.length === 0 && !found.file.startsWith("..") ? found.file : undefined;
  const inCheckout = flags.config ? relative(repo, flags.config) : inForce;
  const config = flags.target === "github" ? inCheckout : flags.config;
  const values: Record<string, unknown> = { ...flags, config };
  return command.options.flatMap((option) => {
    const name = option.attributeName();
    const value = values[name];
    if (ownOptions.includes(name) || value === undefined || value === "") return [];
    // As a flag, an address that was meant for a local model would also redirect a hosted one.
    if (name === "baseUrl" && command.getOptionValueSource(name) === "env") return [];
    return value === true ? [`${option.long}`] : [`${option.long}`, String(value)];
  });
}

export async function scheduleCommand(
  action: ScheduleOptions["action"],
  flags: ScheduleFlags,
  command: Command,
): Promise<void> {
  const program = [process.execPath, resolve(process.argv[1] ?? "")];
  const options = enterRepository(flags, command);
  const result = await schedule({
    ...options,
    ...{ action, target: flags.target, loops: flags.jobs, keysFile: flags.keys },
    ...{ command: program, source: flags.from, args: jobArguments(flags, command, options.repo) },
  });
  const files = result.jobs.flatMap((job) => job.files);
  if (flags.json) printJson({ version: 1, ...result });
  else if (action === "print") for (const { path, content } of files) print(`==> ${path} <==\n${content}`);
  else if (action === "list") {
    const rows = result.jobs.map(({ loop, time, status, files: own }) => [
      loop,
      time,
      status,
      own.at(-1)?.path ?? "",
    ]);
    printColumns([["Job", "Runs", "Status", "File"], ...rows]);
  } else {
    const verbs = action === "install" ? ["Wrote", "Would write"] : ["Removed", "Would remove"];
    for (const { path } of files) print(`${verbs[flags.dryRun ? 1 : 0]} ${path}`);
    if (files.length === 0) print(`No ${result.target} job is installed.`);
  }
  for (const line of result.advice) say(`note: ${line}`);
}
