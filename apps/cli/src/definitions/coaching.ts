import { type Command, Option } from "commander";
import { modelOptions, repeatable, runGroup, runsFolder, setting, withOptions, yes } from "./options.js";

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

export function defineCoaching(program: Command): void {
  withOptions(
    program
      .command("coach <skill>")
      .description("improve a copy of a skill, and say whether it is proven better"),
    ...modelOptions(),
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
    (await import("../commands/eval.js")).evalCommand(skill, flags, command),
  );
}
