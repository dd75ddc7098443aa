import { type Command, InvalidArgumentError, Option } from "commander";
import { repeatable, setting, withOptions, yes } from "./options.js";

function whole(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const amount = (flags: string, description: string) => new Option(flags, description).argParser(whole);

const collecting = () => [
  new Option("--repo <dir>", "the project whose sessions are graded (default: the git repository here)"),
  amount("--days <n>", "how far back to look (default: 45)"),
  new Option("--out <dir>", "where the files go (default: a fresh temporary folder)"),
  new Option("--harness <name>", "whose logs to read (default: all)").choices([
    "auto",
    "all",
    "claude",
    "codex",
    "openclaw",
  ]),
  new Option("--claude-home <dir>", "(default: CLAUDE_CONFIG_DIR or ~/.claude)"),
  new Option("--codex-home <dir>", "(default: CODEX_HOME or ~/.codex)"),
  new Option("--openclaw-home <dir>", "(default: OPENCLAW_STATE_DIR or ~/.openclaw)"),
  repeatable("--sessions-dir <dir>", "also read the saved stream-json output or logs in this folder"),
  repeatable("--skills-dir <dir>", "also count the skills in this folder"),
  new Option("--include-global-skills", "also count your personal skills"),
  new Option("--include-subagents", "score subagents as sessions of their own"),
  amount("--max-sessions <n>", "sessions to sample (default: 12)"),
  amount("--per-skill <n>", "of them, at most this many for each skill (default: 3)"),
  // Commander would take this one to switch off a --skill.
  Object.assign(amount("--no-skill <n>", "of them, at most this many that used no skill (default: 4)"), {
    negate: false,
  }),
  new Option("--strict-repo", "always so: a folder's name alone never admits a session").hideHelp(),
];

const judging = () => [
  new Option("--model <id>", "local/NAME, to label sessions and draft edits; any other model is refused"),
  setting("--base-url <url>", "its server, on loopback"),
];

const inventory = () => new Option("--inventory <file>", "in place of [folder]");
const report = () => new Option("--report <file>", "in place of [folder]");

export function defineRetro(program: Command): void {
  const retro = program
    .command("retro")
    .description("grade your agents' real sessions, on this machine, and turn their failures into evals");
  const define = (usage: string, description: string, ...options: Option[]) =>
    withOptions(
      retro.command(usage, { isDefault: usage === "all" }).description(description),
      ...options,
      new Option("--sample", "use a made-up project, and read no real log"),
      new Option("--output <format>", "json is the same as --json").choices(["text", "json"]),
    );
  const reporting = () => import("../commands/retro-report.js");
  const acting = () => import("../commands/retro-act.js");

  define(
    "all",
    "collect, aggregate and render: what `retro` alone does, with the same options",
    ...collecting(),
    ...judging(),
  ).action(async (flags) => (await reporting()).retroCommand(flags));
  define("collect", "count the sessions, and write redacted transcripts of a sample", ...collecting()).action(
    async (flags) => (await import("../commands/retro-collect.js")).collectCommand(flags),
  );
  define(
    "aggregate [folder]",
    "check the labels and suggestions, and write report.json with the grade",
    inventory(),
    new Option("--scores <file>", "(default: the folder's session_scores.json, or else the signals)"),
    new Option("--suggestions <file>", "(default: the folder's suggestions.json)"),
    new Option("--emit-template", "print a scores file to fill in"),
    ...judging(),
    new Option("--out <file>", "(default: report.json beside the inventory)"),
  ).action(async (folder, flags) => (await reporting()).aggregateCommand(folder, flags));
  define(
    "render [folder]",
    "write report.html",
    report(),
    new Option("--out <file>", "(default: beside report.json)"),
    new Option("--no-quotes", "show figures only, and no text from any session"),
  ).action(async (folder, flags) => (await reporting()).renderCommand(folder, flags));
  define(
    "apply [folder]",
    "show each suggested edit, ask, and write it to the skill",
    report(),
    repeatable("--skill <name>", "only this skill"),
    yes(),
  ).action(async (folder, flags) => (await acting()).applyCommand(folder, flags));
  define(
    "tasks [folder]",
    "draft eval cases from real failures, and trigger cases from missed skills",
    inventory(),
    ...collecting().filter((option) => !/^(?:out|max-sessions|per-skill|no-skill)$/.test(option.name())),
    new Option("--out <dir>", "(default: tasks beside the inventory)"),
  ).action(async (folder, flags) => (await acting()).tasksCommand(folder, flags));
}
