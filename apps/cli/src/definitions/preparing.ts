import { type Command, Option } from "commander";
import { config, modelOptions, runGroup, withOptions, yes } from "./options.js";

export function definePreparing(program: Command): void {
  const scaffold = () => import("../commands/scaffold.js");

  withOptions(
    program.command("init <skill>").description("create evals/ for a skill; a model drafts real cases"),
    ...modelOptions(),
    config(),
    yes(),
  ).action(async (skill, flags, command) => (await scaffold()).initCommand(skill, flags, command));

  withOptions(
    program.command("preflight <skill>").description("check a skill's evals without running them"),
    new Option("--check <name...>", "run only these checks").choices([
      "readiness",
      "triggers",
      "artifacts",
      "files",
    ]),
    new Option("--mode <mode>", "save the result under evals/runs as this mode").choices([
      "with-skill",
      "without-skill",
    ]),
    runGroup("save the result in this run group (default: default)"),
  ).action(async (skill, flags) => (await scaffold()).preflightCommand(skill, flags));

  withOptions(
    program.command("compare <skill>").description("compare the two modes of a run group"),
    runGroup("the group to compare (default: default)"),
  ).action(async (skill, flags) => (await scaffold()).compareCommand(skill, flags));

  withOptions(
    program.command("detect <skill>").description("show what a skill's scripts accept and need"),
    new Option("--out <dir>", "write code_capabilities.json and .md here"),
  ).action(async (skill, flags) => (await import("../commands/detect.js")).detectCommand(skill, flags));

  withOptions(
    program.command("tasks <skill>").description("make the tasks that coach would use"),
    new Option("--out <dir>", "write them here, to correct and pass to `coach --tasks`"),
    ...modelOptions(),
    config(),
    yes(),
  ).action(async (skill, flags, command) =>
    (await import("../commands/tasks.js")).tasksCommand(skill, flags, command),
  );
}
