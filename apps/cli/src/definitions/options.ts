import { type Command, InvalidArgumentError, Option } from "commander";

export function number(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text)))
    throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

/** An option that a SKILLS_COACH_ variable can set too. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  if (/<(n|usd)>/.test(flags)) option.argParser(number);
  return option.env(`SKILLS_COACH_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export function withOptions(command: Command, ...options: Option[]): Command {
  for (const option of options) command.addOption(option);
  return command.option("--json", "print one JSON document on stdout");
}

export const config = () =>
  setting("--config <file>", "settings that you trust (default: the nearest skills-coach.yaml)");
export const runsFolder = () => [
  setting("--runs-dir <dir>", "where runs are kept (default: skills-coach-runs)"),
  config(),
];
export const yes = () => new Option("-y, --yes", "ask nothing");
export const modelOptions = () => [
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
  setting("--max-tokens <n>", "stop at this many tokens (default: only the cost counts)"),
  new Option("--trust", "where no sandbox works, run the skill's commands unconfined"),
];

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const repeatable = (flags: string, description: string) =>
  new Option(flags, `${description} (repeatable)`).argParser(collect);

export const runGroup = (description: string) => new Option("--run-group <name>", description);
