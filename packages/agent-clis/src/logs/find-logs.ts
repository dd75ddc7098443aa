import { readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CoachError, type Harness, messageOf } from "@skills-coach/core";
import { sessionsIn } from "./openclaw-database.js";

/** One session's log. */
export interface Log {
  file: string;
  /** Its id, where the file is a database of many. */
  session?: string;
  parentId?: string;
  /** Missing for a file in one of `folders`: its first records tell. */
  harness?: Harness;
  /** It lies in one of `folders`, and so is wanted wherever it ran. */
  chosen: boolean;
  createdAt: number;
  modifiedAt: number;
}

export type Homes = Partial<Record<Harness, string>>;

export interface LogSearch {
  /** Logs last written before this time, in milliseconds, are left out. */
  since: number;
  /** All three by default. */
  harnesses?: readonly Harness[];
  /** In place of the folders that the agents' own variables name. */
  homes?: Homes;
  /** Folders of saved output, such as stream-json. */
  folders?: readonly string[];
  env?: NodeJS.ProcessEnv;
}

/** Where each agent keeps its logs, below its home. */
const layouts: Record<Harness, { folders: string[]; depth: number; pattern: RegExp }> = {
  claude: {
    folders: ["projects"],
    depth: 6,
    pattern: /^[^/]+\/(?:[^/]+|[^/]+\/subagents\/(?:.+\/)?agent-[^/]+)\.jsonl$/,
  },
  codex: { folders: ["sessions", "archived_sessions"], depth: 4, pattern: /rollout-[^/]+\.jsonl(?:\.zst)?$/ },
  openclaw: {
    folders: ["agents"],
    depth: 3,
    pattern:
      /^[^/]+\/(?:agent\/openclaw-agent\.sqlite|sessions\/[^/]+(?<!\.trajectory)\.jsonl(?:\.(?:reset|deleted)\.[^/]+)?)$/,
  },
};
const savedOutput = /\.(?:jsonl|ndjson|jsonl\.zst)$|openclaw-agent\.sqlite$|(?:^|\/)[^/]*stream[^/]*\.json$/i;

export function homesOf({
  env = process.env,
  homes,
}: Pick<LogSearch, "env" | "homes">): Record<Harness, string> {
  const home = env.HOME || env.USERPROFILE || homedir();
  return {
    claude: resolve(homes?.claude || env.CLAUDE_CONFIG_DIR || join(home, ".claude")),
    codex: resolve(homes?.codex || env.CODEX_HOME || join(home, ".codex")),
    openclaw: resolve(
      homes?.openclaw || env.OPENCLAW_STATE_DIR || join(env.OPENCLAW_HOME || home, ".openclaw"),
    ),
  };
}

/** The logs written since a time, oldest first, the homes that exist, and what could not be read. */
export function findLogs(search: LogSearch) {
  const logs: Log[] = [];
  const unreadable: { file: string; reason: string }[] = [];
  const visited = new Set<string>();

  function add(
    file: string,
    origin: Pick<Log, "harness" | "chosen">,
    createdAt: number,
    modifiedAt: number,
  ): void {
    if (!file.endsWith(".sqlite")) {
      if (modifiedAt >= search.since) logs.push({ file, ...origin, createdAt, modifiedAt });
      return;
    }
    for (const { id, parentId, createdAt, updatedAt } of sessionsIn(file)) {
      if (updatedAt < search.since) continue;
      logs.push({
        file,
        ...origin,
        harness: "openclaw",
        session: id,
        parentId,
        createdAt,
        modifiedAt: updatedAt,
      });
    }
  }

  function walk(
    root: string,
    depth: number,
    pattern: RegExp,
    origin: Pick<Log, "harness" | "chosen">,
    below = "",
  ): void {
    const path = join(root, below);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile() && (below === "" || pattern.test(below))) {
        add(path, origin, Math.min(stats.birthtimeMs || stats.mtimeMs, stats.mtimeMs), stats.mtimeMs);
      }
      if (!stats?.isDirectory() || depth === 0) return;
      const visit = `${origin.chosen} ${realpathSync(path)}`;
      if (visited.has(visit)) return;
      visited.add(visit);
      for (const name of readdirSync(path).sort()) {
        if (name !== "node_modules")
          walk(root, depth - 1, pattern, origin, below ? `${below}/${name}` : name);
      }
    } catch (error) {
      unreadable.push({ file: path, reason: messageOf(error) });
    }
  }

  const homes: Homes = {};
  const exists = (path: string) => statSync(path, { throwIfNoEntry: false }) !== undefined;
  for (const harness of search.harnesses ?? (["claude", "codex", "openclaw"] as const)) {
    const home = homesOf(search)[harness];
    const { folders, depth, pattern } = layouts[harness];
    if (exists(home)) homes[harness] = home;
    else if (search.homes?.[harness] || search.harnesses?.length === 1) {
      throw new CoachError(
        "input",
        `${home} does not exist. Give the folder of ${harness}'s logs with --${harness}-home.`,
      );
    }
    for (const folder of folders) walk(join(home, folder), depth, pattern, { harness, chosen: false });
  }
  for (const folder of search.folders ?? []) {
    if (!exists(folder))
      throw new CoachError("input", `${folder} does not exist. Give a folder of saved sessions.`);
    walk(resolve(folder), 8, savedOutput, { chosen: true });
  }
  // Of two copies of a session the first is kept, and the agent's own log holds more than its output does.
  logs.sort((a, b) => Number(a.chosen) - Number(b.chosen) || a.createdAt - b.createdAt);
  return { logs, homes, unreadable };
}
