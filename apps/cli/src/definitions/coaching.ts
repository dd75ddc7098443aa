import { type Command, Option } from "commander";
import {
  collect,
  config,
  modelOptions,
  number,
  repeatable,
  runGroup,
  runsFolder,
  setting,
  withOptions,
  yes,
} from "./options.js";

function forMatrix(option: Option): Option {
  option.description += "; repeat it for a matrix";
  return option.argParser(collect);
}

const queue = (description: string) =>
  setting("--queue <url>", `${description}: redis://[USER:PASSWORD@]HOST[:PORT], or rediss:// for TLS`);

const runOptions = () => [
  ...modelOptions().map((option) => (option.long === "--agent" ? forMatrix(option) : option)),
  forMatrix(setting("--agent-model <id>", "the agent's model (default: --model)")),
  new Option("--changed-since <ref>", "in a folder of skills, only those that changed since this git ref"),
  new Option("--resume [run]", "go on with a run that was stopped or killed (default: the latest)"),
  queue("have workers do the rollouts and ask the models"),
  new Option("--evals <path>", "a file or folder of evals, in place of the skill's own"),
  setting("--trials <n>", "a fixed number of trials on each task"),
  setting(
    "--max-rollouts <n>",
    "stop at this many agent rollouts (default: 500, or what an eval's cases take)",
  ),
  setting("--concurrency <n>", "rollouts at once (default: 4, or what the workers take)"),
  new Option("--no-cache", "run every rollout afresh"),
  ...runsFolder(),
  new Option("--dry-run", "show the plan and its cost only"),
  yes(),
];

export function defineCoaching(program: Command): void {
  withOptions(
    program
      .command("coach <skill>")
      .description("improve a copy of a skill (or of each in a folder), and say whether it is proven better"),
    new Option("--goal <goal>", "a higher score, or fewer tokens at the same score").choices([
      "better",
      "shorter",
    ]),
    new Option("--method <name>", "how to search for lessons").choices([
      "training_free_grpo",
      "vanilla_grpo",
    ]),
    new Option("--fresh", "forget earlier runs on this content of the skill"),
    new Option("--tasks <dir>", "use these tasks, as written by `tasks --out`"),
    ...runOptions(),
  ).action(async (skill, flags, command) =>
    (await import("../commands/coach.js")).coachCommand(skill, flags, command),
  );

  withOptions(
    program
      .command("eval <skill>")
      .description(
        "run the evals of a skill (or of each in a folder) on an agent, with the skill against without it",
      ),
    new Option("--against <folder|ref>", "compare with another folder or a git ref instead").conflicts(
      "triggers",
    ),
    new Option("--triggers", "measure whether the skill loads when it should"),
    repeatable("--beside <dir>", "with --triggers: also install this skill, or the skills in this folder"),
    repeatable("--case <id>", "run only this case, and show its transcripts"),
    new Option("--keep-workspace", "leave the workspaces in place, to look at").conflicts("queue"),
    setting("--min-score <n>", "fail below this score, from 0 to 1"),
    new Option("--junit <file>", "also write the JUnit XML here"),
    new Option("--summary <file>", "also write the Markdown summary here"),
    runGroup("also save both modes under evals/runs, for `compare`").conflicts("triggers"),
    ...runOptions(),
  ).action(async (skill, flags, command) =>
    (await import("../commands/eval.js")).evalCommand(skill, flags, command),
  );

  program
    .command("worker")
    .description("serve rollouts from a queue, with this machine's keys and sandbox")
    .addOption(queue("the Valkey or Redis server").makeOptionMandatory())
    .addOption(setting("--concurrency <n>", "jobs at once (default: 4)"))
    .addOption(setting("--base-url <url>", "the server of local/ models; without one, it serves none"))
    .option("--model <id>", "serve only this model")
    .option("--max-cost <usd>", "take no more work after this cost", number)
    .option("--list", "list the living workers and their jobs, and serve nothing")
    .option("--json", "with --list, print one JSON document on stdout")
    .addOption(config())
    .option("--trust", "where no sandbox works, run commands unconfined for runs that have --trust too")
    .action(async (flags) => (await import("../commands/worker.js")).workerCommand(flags));
}
