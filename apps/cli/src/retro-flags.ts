import { CoachError, count, type Harness, type Inventory } from "@skills-coach/core";
import { type Collected, collectRetro, collectSample } from "@skills-coach/workflows/retro";
import { say } from "./terminal.js";

export interface RetroFlags {
  json?: boolean;
  output?: "text" | "json";
  sample?: boolean;
  out?: string;
  quotes?: boolean;
  repo?: string;
  days?: number;
  harness?: Harness | "auto" | "all";
  claudeHome?: string;
  codexHome?: string;
  openclawHome?: string;
  sessionsDir?: string[];
  skillsDir?: string[];
  includeGlobalSkills?: boolean;
  includeSubagents?: boolean;
  maxSessions?: number;
  perSkill?: number;
  noSkill?: number;
  model?: string;
  baseUrl?: string;
  inventory?: string;
  report?: string;
  scores?: string;
  suggestions?: string;
  emitTemplate?: boolean;
  skill?: string[];
  yes?: boolean;
}

export const wantsJson = ({ json, output }: RetroFlags) => Boolean(json) || output === "json";

export function required(path: string | undefined, flag: string): string {
  if (path) return path;
  throw new CoachError(
    "input",
    `Give the folder that \`retro\` or \`retro collect\` printed, or ${flag}, or --sample.`,
  );
}

function sayWhatWasSkipped({ totals, stats }: Inventory): void {
  const { torn, unknown, too_long } = totals.skipped_lines;
  const lines = [
    torn && `${torn} torn`,
    unknown && `${unknown} of an unknown kind`,
    too_long && `${too_long} over 64 MiB`,
  ];
  if (torn + unknown + too_long > 0) say(`note: Skipped log lines: ${lines.filter(Boolean).join(", ")}.`);
  for (const { file, reason } of totals.unreadable.slice(0, 10)) say(`note: Skipped ${file}: ${reason}.`);
  if (totals.unreadable.length > 10)
    say(`note: inventory.json lists ${totals.unreadable.length - 10} more skipped files.`);
  const namesakes = stats.sessions_matched_by_name_only;
  if (namesakes > 0)
    say(`note: Left out ${count(namesakes, "session")} from another folder of the same name.`);
}

export async function collectFrom(flags: RetroFlags, out: string | undefined): Promise<Collected> {
  if (flags.sample) return collectSample(out);
  const {
    harness = "all",
    repo,
    days,
    maxSessions,
    perSkill,
    noSkill,
    includeGlobalSkills,
    includeSubagents,
  } = flags;
  const collected = await collectRetro({
    ...{ out, repo, days, maxSessions, perSkill, noSkill, includeGlobalSkills, includeSubagents },
    harnesses: harness === "all" || harness === "auto" ? undefined : [harness],
    homes: { claude: flags.claudeHome, codex: flags.codexHome, openclaw: flags.openclawHome },
    folders: flags.sessionsDir,
    skillsFolders: flags.skillsDir,
  });
  sayWhatWasSkipped(collected.inventory);
  return collected;
}
