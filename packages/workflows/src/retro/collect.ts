import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { homesOf } from "@skills-coach/agent-clis/logs";
import { CoachError, count, type Inventory } from "@skills-coach/core";
import { type CollectOptions, collect, isFolder, rubrics, sampleProject } from "@skills-coach/session-retro";
import { openFolder, writePrivate, writePrivateJson } from "./folder.js";

export interface RetroOptions extends Partial<Omit<CollectOptions, "transcriptsFolder">> {
  out?: string;
  includeGlobalSkills?: boolean;
}

export interface Collected {
  folder: string;
  inventoryFile: string;
  inventory: Inventory;
  /** What to try, when there is no session to score. */
  advice?: string;
}

function repositoryAround(start: string): string {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return start;
}

function skillsFoldersOf({
  skillsFolders = [],
  includeGlobalSkills,
  env = process.env,
  homes,
}: RetroOptions): string[] {
  const missing = skillsFolders.find((folder) => !isFolder(folder));
  if (missing !== undefined)
    throw new CoachError("input", `${missing} is not a folder. Give --skills-dir a folder of skills.`);
  const personal = [...Object.values(homesOf({ env, homes })), join(env.HOME || homedir(), ".agents")];
  return [
    ...skillsFolders.map((folder) => resolve(folder)),
    ...(includeGlobalSkills ? personal : []).map((home) => join(home, "skills")),
  ];
}

export function adviceFor({ stats, repo, window_days, sources }: Inventory): string {
  const within = `in the last ${count(window_days, "day")}`;
  if (stats.sessions_considered > 0)
    return "No session was sampled. Raise --max-sessions, --per-skill or --no-skill.";
  if (stats.sessions_in_repo > 0) {
    return `None of the ${count(stats.sessions_in_repo, "session")} in ${repo} ${within} has a tool call, so there is nothing to score. Try --days ${window_days * 2}.`;
  }
  if (stats.session_records_in_window > 0) {
    return `There is nothing to score: the ${count(stats.session_records_in_window, "session")} ${within} ran outside ${repo}. Name their folder with --repo, or try --days ${window_days * 2}.`;
  }
  const where =
    Object.keys(sources).length > 0
      ? `no session ${within}. Try --days ${window_days * 2}`
      : "no logs of Claude Code, Codex or OpenClaw. Try --claude-home, --codex-home or --openclaw-home";
  return `There is nothing to score: ${where}, --sessions-dir for saved output, or --sample to see a report.`;
}

/** What an earlier collection left would no longer fit the inventory. What people wrote stays. */
function clearEarlier(folder: string): void {
  const transcripts = join(folder, "transcripts");
  mkdirSync(transcripts, { recursive: true, mode: 0o700 });
  if (!existsSync(join(folder, "inventory.json"))) return;
  const old = readdirSync(transcripts).filter((name) => /^(?:claude|codex|openclaw)-.*\.md$/.test(name));
  for (const file of ["report.json", "report.html", ...old.map((name) => join("transcripts", name))]) {
    rmSync(join(folder, file), { force: true });
  }
}

async function collectInto(folder: string, repo: string, options: RetroOptions): Promise<Collected> {
  const { days = 45, maxSessions = 12, perSkill = 3, noSkill = 4 } = options;
  const settings = {
    ...options,
    repo,
    days,
    maxSessions,
    perSkill,
    noSkill,
    skillsFolders: skillsFoldersOf(options),
  };
  const { inventory, transcripts } = await collect({
    ...settings,
    transcriptsFolder: join(folder, "transcripts"),
  });
  // A repository that has moved may still have sessions under its old path.
  if (!isFolder(repo) && inventory.stats.sessions_in_repo === 0) {
    throw new CoachError(
      "input",
      `${repo} is not a folder, and no session ran there. Give --repo the project's folder.`,
    );
  }
  clearEarlier(folder);
  for (const [file, text] of transcripts) writePrivate(file, text);
  for (const [name, text] of Object.entries(rubrics))
    writePrivate(join(folder, "rubrics", `${name}.md`), text);
  const inventoryFile = join(folder, "inventory.json");
  writePrivateJson(inventoryFile, inventory);
  return {
    folder,
    inventoryFile,
    inventory,
    advice: transcripts.size === 0 ? adviceFor(inventory) : undefined,
  };
}

/** Writes the inventory of a repository's sessions and the transcripts of a sample, for their owner's eyes only. */
export async function collectRetro(options: RetroOptions = {}): Promise<Collected> {
  const repo = options.repo ? resolve(options.repo) : repositoryAround(process.cwd());
  const folder = openFolder(options.out, repo);
  try {
    return await collectInto(folder, repo, options);
  } catch (error) {
    if (options.out === undefined) rmSync(folder, { recursive: true });
    throw error;
  }
}

/** The same on a made-up repository, which is put in the folder too. No real log is read. */
export function collectSample(out?: string): Promise<Collected> {
  const folder = openFolder(out, repositoryAround(process.cwd()));
  const repo = join(folder, "sample/shop");
  for (const [path, text] of sampleProject(repo)) writePrivate(join(folder, "sample", path), text);
  return collectInto(folder, repo, { harnesses: [], folders: [join(folder, "sample/logs")] });
}
