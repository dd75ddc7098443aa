import { type Command, Option } from "commander";
import { number, repeatable, runsFolder, withOptions, yes } from "./options.js";

export function defineRuns(program: Command): void {
  withOptions(
    program
      .command("apply <run>")
      .description("show a run's diff, ask, and write it to the skill; <run> may be `latest`"),
    new Option("--pick", "choose the changes from a list"),
    repeatable("--only <ids>", "take only these changes, such as R1,L3"),
    repeatable("--skip <ids>", "leave these changes out"),
    new Option("--with-unproven", "also take the changes that were ahead but not proven"),
    ...runsFolder(),
    yes(),
  ).action(async (run, flags) => (await import("../commands/apply.js")).applyCommand(run, flags));

  const runs = program.command("runs").description("list, show, compare and clean up past runs");
  const runsCommands = () => import("../commands/runs.js");

  withOptions(
    runs.command("list", { isDefault: true }).description("list the runs, newest first"),
    ...runsFolder(),
  ).action(async (flags) => (await runsCommands()).listCommand(flags));
  withOptions(
    runs.command("show [run]").description("show a run (default: the latest)"),
    ...runsFolder(),
  ).action(async (run, flags) => (await runsCommands()).showCommand(run ?? "latest", flags));
  withOptions(
    runs.command("compare <first> <second>").description("compare two runs"),
    ...runsFolder(),
  ).action(async (first, second, flags) => (await runsCommands()).compareCommand(first, second, flags));
  withOptions(
    runs
      .command("cleanup")
      .description("remove old finished runs")
      .argument("[keep]", "how many of each skill to keep (default: 10)", number),
    new Option(
      "--force",
      "also remove unfinished runs, proven results that were never applied, and the cache",
    ),
    ...runsFolder(),
  ).action(async (keep, flags) => (await runsCommands()).cleanupCommand(keep, flags));
  withOptions(
    runs.command("clear-cache").description("remove the cached rollouts, and nothing else"),
    ...runsFolder(),
  ).action(async (flags) => (await runsCommands()).clearCacheCommand(flags));
}
