import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };

function number(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text)))
    throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

/** An option that a SKILLS_COACH_ variable can set too. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  if (/<(n|usd)>/.test(flags)) option.argParser(number);
  return option.env(`SKILLS_COACH_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

function withOptions(command: Command, ...options: Option[]): Command {
  for (const option of options) command.addOption(option);
  return command.option("--json", "print one JSON document on stdout");
}

const config = () => setting("--config <file>", "settings (default: skills-coach.yaml)");
const runsFolder = () => [
  setting("--runs-dir <dir>", "where runs are kept (default: skills-coach-runs)"),
  config(),
];
const yes = () => new Option("-y, --yes", "ask nothing");
const modelOptions = () => [
  setting(
    "--model <id>",
    "anthropic/NAME, openai/NAME, openrouter/NAME, local/NAME, claude-code or codex; without one, nothing is sent or spent",
  ),
  setting("--base-url <url>", "the server of a local/ model"),
  setting(
    "--agent <name>",
    "what performs the tasks: builtin (default), chat, claude-code, codex or openclaw",
  ),
  setting("--seed <n>", "how the author's evals are split (default: 1)"),
  setting("--max-cost <usd>", "stop at this cost (default: 10)"),
  setting("--max-tokens <n>", "stop at this many tokens of unknown price (default: 5000000)"),
  new Option("--trust", "where no sandbox works, run the skill's commands unconfined"),
];

const runOptions = () => [
  setting("--agent-model <id>", "the agent's model (default: --model)"),
  new Option("--evals <path>", "a file or folder of evals, in place of the skill's own"),
  setting("--trials <n>", "a fixed number of trials on each task"),
  setting(
    "--max-rollouts <n>",
    "stop at this many agent rollouts (default: 500, or what an eval's cases take)",
  ),
  setting("--concurrency <n>", "rollouts at once (default: 4)"),
  new Option("--no-cache", "run every rollout afresh"),
  ...runsFolder(),
  new Option("--dry-run", "show the plan and its cost only"),
  yes(),
];
const runGroup = (description: string) => new Option("--run-group <name>", description);
const repeatable = (flags: string, description: string) =>
  new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);

export const program = new Command("skills-coach")
  .description("Checks an agent skill, runs it, improves a copy, and proves whether it got better.")
  .version(manifest.version)
  .showSuggestionAfterError()
  .exitOverride();

withOptions(
  program
    .command("coach <skill>")
    .description("improve a copy of a skill, and say whether it is proven better"),
  ...modelOptions(),
  new Option("--goal <goal>", "a higher score, or fewer tokens at the same score").choices([
    "better",
    "shorter",
  ]),
  new Option("--method <name>", "how to search for lessons").choices(["training_free_grpo", "vanilla_grpo"]),
  new Option("--fresh", "forget earlier runs on this content of the skill"),
  new Option("--tasks <dir>", "use these tasks, as written by `tasks --out`"),
  ...runOptions(),
).action(async (skill, flags, command) =>
  (await import("./commands/coach.js")).coachCommand(skill, flags, command),
);

withOptions(
  program
    .command("eval <skill>")
    .description("run a skill's evals on an agent, with the skill against without it"),
  new Option("--against <folder|ref>", "compare with another folder or a git ref instead").conflicts(
    "triggers",
  ),
  new Option("--triggers", "measure whether the skill loads when it should"),
  repeatable("--beside <dir>", "with --triggers: also install this skill, or the skills in this folder"),
  repeatable("--case <id>", "run only this case, and show its transcripts"),
  new Option("--keep-workspace", "leave the workspaces in place, to look at"),
  setting("--min-score <n>", "fail below this score, from 0 to 1"),
  new Option("--junit <file>", "also write the JUnit XML here"),
  new Option("--summary <file>", "also write the Markdown summary here"),
  runGroup("also save both modes under evals/runs, for `compare`").conflicts("triggers"),
  ...modelOptions(),
  ...runOptions(),
).action(async (skill, flags, command) =>
  (await import("./commands/eval.js")).evalCommand(skill, flags, command),
);

const scaffold = () => import("./commands/scaffold.js");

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
  program.command("doctor").description("say which agents, sandbox and providers are usable; spends nothing"),
  setting("--base-url <url>", "the server of a local/ model"),
  config(),
).action(async (flags) => (await import("./commands/doctor.js")).doctorCommand(flags));

withOptions(
  program.command("detect <skill>").description("show what a skill's scripts accept and need"),
  new Option("--out <dir>", "write code_capabilities.json and .md here"),
).action(async (skill, flags) => (await import("./commands/detect.js")).detectCommand(skill, flags));

withOptions(
  program.command("tasks <skill>").description("make the tasks that coach would use"),
  new Option("--out <dir>", "write them here, to correct and pass to `coach --tasks`"),
  ...modelOptions(),
  config(),
  yes(),
).action(async (skill, flags, command) =>
  (await import("./commands/tasks.js")).tasksCommand(skill, flags, command),
);

withOptions(
  program
    .command("apply <run>")
    .description("show a run's diff, ask, and write it to the skill; <run> may be `latest`"),
  new Option("--pick", "choose the changes from a list"),
  repeatable("--only <ids>", "take only these changes, such as R1,L3"),
  repeatable("--skip <ids>", "leave these changes out"),
  ...runsFolder(),
  yes(),
).action(async (run, flags) => (await import("./commands/apply.js")).applyCommand(run, flags));

const runs = program.command("runs").description("list, show, compare and clean up past runs");
const runsCommands = () => import("./commands/runs.js");

withOptions(
  runs.command("list", { isDefault: true }).description("list the runs, newest first"),
  ...runsFolder(),
).action(async (flags) => (await runsCommands()).listCommand(flags));
withOptions(
  runs.command("show [run]").description("show a run (default: the latest)"),
  ...runsFolder(),
).action(async (run, flags) => (await runsCommands()).showCommand(run ?? "latest", flags));
withOptions(runs.command("compare <first> <second>").description("compare two runs"), ...runsFolder()).action(
  async (first, second, flags) => (await runsCommands()).compareCommand(first, second, flags),
);
withOptions(
  runs
    .command("cleanup")
    .description("remove old finished runs")
    .argument("[keep]", "how many to keep (default: 10)", number),
  new Option("--force", "also remove unfinished runs, proven results that were never applied, and the cache"),
  ...runsFolder(),
).action(async (keep, flags) => (await runsCommands()).cleanupCommand(keep, flags));
