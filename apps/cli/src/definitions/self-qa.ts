import { type Command, Option } from "commander";
import { config, modelOptions, number, repeatable, withOptions } from "./options.js";

const amount = (flags: string, description: string) => new Option(flags, description).argParser(number);

const ownWords: Record<string, string> = {
  model:
    "what the agent runs on: anthropic/NAME, openai/NAME, openrouter/NAME, local/NAME, claude-code or codex",
  agent: "builtin, chat, claude-code, codex or openclaw (default: openclaw in its workspace, else builtin)",
  trust: "where no sandbox works, run the agent and the staged skills unconfined",
};

function agentOptions(): Option[] {
  const options = modelOptions().filter((option) => option.name() !== "seed");
  for (const option of options) option.description = ownWords[option.name()] ?? option.description;
  return options;
}

export function defineSelfQa(program: Command): void {
  withOptions(
    program
      .command("self-qa")
      .description("have an agent test itself, and keep only the skills that help it"),
    new Option("--workspace <dir>", "the agent's workspace (default: this folder)"),
    new Option(
      "--domain <name>",
      "finance, ecommerce or general (QA_DOMAIN; default: from IDENTITY.md or SOUL.md)",
    ),
    repeatable("--tasks <ids>", "run these tasks, separated by commas"),
    amount("--max-tasks <n>", "select this many tasks at most (QA_MAX_TASKS; default: 5)"),
    amount("--rounds <n>", "rounds for each task (QA_MAX_ROUNDS; default: 3)"),
    amount("--threshold <n>", "the score that passes, of 100 (QA_PASS_THRESHOLD; default: 70)"),
    amount("--timeout <seconds>", "an answer that takes longer scores 0 (default: 90)"),
    new Option(
      "--judge-model <name>",
      "the judge, on OpenRouter (QA_JUDGE_MODEL; default: openai/gpt-4o-mini)",
    ),
    new Option("--catalog <file>", "your own tasks, in YAML or JSON"),
    new Option("--registry <url>", "where clawhub installs from (CLAWHUB_REGISTRY; default: ClawHub)"),
    new Option("--no-web", "keep the agent off the web"),
    new Option("--post", "allow a public summary on BotLearn, if that skill is installed"),
    new Option("--history", "show each task's scores over time, and run nothing").conflicts([
      "post",
      "dryRun",
    ]),
    ...agentOptions(),
    config(),
    new Option("--dry-run", "show the plan and its cost only"),
    new Option("-y, --yes", "ask nothing: go ahead, and allow a fourth and fifth install"),
  ).action(async (flags, command) => (await import("../commands/self-qa.js")).selfQaCommand(flags, command));
}
