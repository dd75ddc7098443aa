import { Argument, type Command, Option } from "commander";
import { config, modelOptions, repeatable, setting, withOptions, yes } from "./options.js";

const shared = () => [
  new Option("--repo <dir>", "the skill repository (default: the one around the working folder)"),
  ...modelOptions(),
  setting("--agent-model <id>", "the agent's model (default: --model)"),
  new Option("--keys <file>", "read keys and tokens from this file of NAME=value lines"),
  config(),
];

const running = () => [
  ...shared(),
  new Option("--dry-run", "say what would be done; calls no model and changes nothing"),
  yes(),
];

const sending = () => [
  new Option("--no-pr", "push the branch and open no pull request"),
  setting("--max-rollouts <n>", "stop at this many agent rollouts"),
  setting("--concurrency <n>", "rollouts at once (default: 4)"),
];

export function defineAuto(program: Command): void {
  const auto = program
    .command("auto")
    .description("keep a skill repository improving and growing by pull request");

  withOptions(
    auto.command("improve").description("review the next skill, and send an improvement that is proven"),
    new Option("--skill <name>", "this skill, out of turn"),
    new Option("--all", "give every skill a turn, under one cap").conflicts("skill"),
    repeatable("--exclude <glob>", "pass over these skills"),
    ...sending(),
    ...running(),
  ).action(async (flags, command) =>
    (await import("../commands/auto-improve.js")).improveCommand(flags, command),
  );

  withOptions(
    auto.command("mine").description("find recurring work in agent sessions, and rank it as skill ideas"),
    repeatable("--project <dir>", "read the sessions of this project, in place of auto.projects"),
    setting("--lookback-days <n>", "how far back to read (default: 7)"),
    ...running(),
  ).action(async (flags, command) => (await import("../commands/auto-mine.js")).mineCommand(flags, command));

  withOptions(
    auto.command("generate").description("design a skill from the best idea, and send it if it helps"),
    ...sending(),
    ...running(),
  ).action(async (flags, command) =>
    (await import("../commands/auto-generate.js")).generateCommand(flags, command),
  );

  withOptions(
    auto
      .command("schedule")
      .description("print, install, list or remove the three jobs; they get the options given here")
      .addArgument(new Argument("[action]").choices(["print", "install", "list", "remove"]).default("print")),
    new Option("--target <name>", "the scheduler (default: this machine's)").choices([
      "launchd",
      "systemd",
      "github",
    ]),
    new Option("--from <source>", "for github: the git address or tarball to install Skills Coach from"),
    new Option("--jobs <names...>", "only these jobs").choices(["improve", "mine", "generate"]),
    ...shared(),
    new Option("--dry-run", "say which files would be written or removed"),
  ).action(async (action, flags, command) =>
    (await import("../commands/auto-schedule.js")).scheduleCommand(action, flags, command),
  );
}
