import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import type { CheckFlags } from "../commands/check.js";
import { config, modelOptions, number, repeatable, setting, withOptions, yes } from "./options.js";

const disable = () => repeatable("--disable <rule>", "turn a rule or a group of rules off");
const agents = () => repeatable("--for <agent>", "the skill is for claude-code, codex or openclaw only");

function hasConfig(folder: string): boolean {
  const isHere = ["yaml", "yml"].some((ending) => existsSync(join(folder, `skills-coach.${ending}`)));
  return isHere || (folder !== dirname(folder) && hasConfig(dirname(folder)));
}

/** Reading a config takes as long as checking a skill does, so its code is loaded only if there is one. */
async function settings(flags: CheckFlags) {
  if (!flags.config && !hasConfig(process.cwd())) return undefined;
  return (await import("../commands/check-config.js")).checkSettings(flags);
}

export function defineChecking(program: Command): void {
  withOptions(
    program
      .command("check [path...]")
      .description("find what is broken or risky in every skill under the paths; runs nothing"),
    new Option("--strict", "exit 1 on warnings too"),
    new Option("--format <format>", "how to print the findings").choices(["text", "json", "sarif", "github"]),
    new Option("-q, --quiet", "print only the findings that fail the check"),
    new Option("--tokens", "list what each skill costs in tokens"),
    repeatable("--only <rule>", "apply only this rule or group of rules"),
    disable(),
    agents(),
    repeatable("--ignore <glob>", "pass over the skills in these folders"),
    new Option("--containing", "the paths are changed files: check the skills that hold them"),
    new Option("--changed-since <ref>", "report only what the changes since this git ref brought"),
    new Option("--baseline <file>", "report only what this file of known findings lacks"),
    new Option("--update-baseline", "write today's findings to that file"),
    new Option("--fix", "make the repairs that have one possible meaning, in place"),
    new Option("--no-cache", "check every skill anew, and keep nothing for the next run"),
    new Option("--summary", "count the findings by rule, in place of listing them"),
    new Option("--list-rules", "list the rules"),
    new Option("--explain <rule>", "say what a rule finds, and how to turn it off"),
    config(),
  ).action(async (paths, flags) =>
    (await import("../commands/check.js")).checkCommand(paths, flags, await settings(flags)),
  );

  withOptions(
    program
      .command("review [path...]")
      .description("score skills from 0 to 100, with every lost point explained"),
    new Option("--all", "print a ranked table, as for several skills"),
    new Option("--with-tests", "run each skill's own tests in the sandbox"),
    new Option("--output-dir <dir>", "write JSON and Markdown reports here"),
    new Option("--min-score <n>", "exit 1 if a skill scores less").argParser(number),
    ...modelOptions().filter(({ long }) => long !== "--agent" && long !== "--seed"),
    new Option("--auto-weight <n>", "the weight of the rules' score (default: 0.5)").argParser(number),
    new Option("--llm-weight <n>", "the weight of the model's score (default: 0.5)").argParser(number),
    new Option("--emit-llm-prompt", "write the model's prompt to --output-dir, to use by hand"),
    new Option("--llm-review-json <file>", "blend in the answer to that prompt"),
    setting("--concurrency <n>", "skills at a time (default: 4)"),
    config(),
    yes(),
  ).action(async (paths, flags, command) =>
    (await import("../commands/review.js")).reviewCommand(paths, flags, command),
  );

  withOptions(
    program.command("pack <skill>").description("write a reproducible .skill archive"),
    new Option("--output-dir <dir>", "where to write it (default: the working folder)"),
    new Option("--out <dir>").hideHelp(),
    agents(),
    disable(),
    config(),
  ).action(async (path, flags) =>
    (await import("../commands/pack.js")).packCommand(path, flags, await settings(flags)),
  );
}
