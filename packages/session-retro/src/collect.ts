import { basename, join } from "node:path";
import type { Log } from "@skills-coach/agent-clis/logs";
import { type Inventory, type InventorySession, only, unique } from "@skills-coach/core";
import { redact, redactDeep } from "@skills-coach/redactor";
import { catalogueOf } from "./catalogue.js";
import { createCondenser } from "./condense.js";
import { discoverSkills } from "./discover-skills.js";
import { excerpt, isoTime } from "./excerpt.js";
import { type Sampling, sample } from "./sampling.js";
import { replay, type Scanned, type SessionQuery, scan } from "./scan.js";
import { createTally } from "./tally.js";
import { skillsAmong, totalsOf } from "./totals.js";

export interface CollectOptions extends Omit<SessionQuery, "projects">, Sampling {
  repo: string;
  /** More folders of skills. */
  skillsFolders?: readonly string[];
  /** Score subagents as sessions of their own. */
  includeSubagents?: boolean;
  /** Where the caller will put the transcripts. */
  transcriptsFolder: string;
}

function entryOf(scanned: Scanned<ReturnType<typeof createTally>>, ids: Set<string>): InventorySession {
  const { log, head, skipped, inherited, sink } = scanned;
  const short = (text?: string) => text && excerpt(text, 300);
  // It names a file and a score, so it must be plain and its own.
  let id = excerpt(head.id, 100).replace(/[^\w.-]/g, "_");
  if (ids.has(id)) id = `${id}-${ids.size}`;
  ids.add(id);
  const { stats, ...counted } = sink.finish();
  return {
    harness: head.harness,
    meta: {
      id,
      cwd: short(head.cwd),
      started_at: isoTime(head.startedAt),
      originator: short(head.originator),
      thread_source: head.parentId ? "subagent" : "user",
      cli_version: short(head.version),
      parent_id: short(head.parentId),
    },
    stats: { ...stats, first_ts: isoTime(head.startedAt), last_ts: isoTime(head.at) },
    ...counted,
    subagent_skills: [],
    file: redact(log.file),
    inherited_events: inherited,
    skipped_lines: skipped,
    repo_match: log.chosen ? "chosen" : "path",
    modified_at: isoTime(log.modifiedAt) ?? "",
    sampled: false,
  };
}

/** A skill that a subagent loaded was used by the session that started it, and so was not missed. */
function creditSubagents(sessions: readonly InventorySession[]): void {
  const children = Map.groupBy(sessions, ({ meta }) => meta.parent_id);
  for (const session of sessions) {
    session.subagent_skills = unique(
      children.get(session.meta.id)?.flatMap(({ skills_used }) => skills_used) ?? [],
    );
    session.missed = session.missed.filter(({ skill }) => !session.subagent_skills.includes(skill));
  }
}

/** Counts every session of a repository in the window, and condenses a sample of them. Writes nothing. */
export async function collect(options: CollectOptions) {
  const { repo } = options;
  const discovered = discoverSkills(repo, options.skillsFolders ?? []);
  const skills = redactDeep(discovered.skills);
  const catalogue = catalogueOf(skills);
  const scanning = scan({ ...options, projects: [repo] }, () => createTally(catalogue));
  const logs = new Map<InventorySession, Log>();
  const ids = new Set<string>();
  for await (const scanned of scanning.sessions) logs.set(entryOf(scanned, ids), scanned.log);

  const recency = ({ stats, modified_at, meta }: InventorySession) =>
    `${stats.last_ts ?? modified_at} ${meta.id}`;
  const all = [...logs.keys()].sort((a, b) => (recency(a) < recency(b) ? 1 : -1));
  creditSubagents(all);
  const canBeScored = ({ stats, meta }: InventorySession) =>
    stats.assistant_turns > 0 && stats.tool_calls > 0 && (options.includeSubagents || !meta.parent_id);
  const sessions = all.filter(canBeScored);
  const skillsOf = skillsAmong(skills);

  const redactions: Record<string, number> = {};
  const onSecret = (label: string) => {
    redactions[label] = (redactions[label] ?? 0) + 1;
  };
  const transcripts = new Map<string, string>();
  for (const session of sample(sessions, skillsOf, options)) {
    const condenser = createCondenser({ onSecret });
    const log = logs.get(session);
    if (log) await replay(log, session.inherited_events, condenser);
    session.sampled = true;
    session.transcript_path = join(options.transcriptsFolder, `${session.harness}-${session.meta.id}.md`);
    transcripts.set(session.transcript_path, condenser.finish(session));
  }

  const totals = totalsOf(all, skills);
  const homes: Record<string, string> = redactDeep(scanning.homes);
  const inWindow: Record<string, number> = scanning.inWindow;
  const inventory: Inventory = {
    version: 1,
    generated_at: new Date(options.now ?? Date.now()).toISOString(),
    harness: only(unique(all.map(({ harness }) => harness))) ?? "mixed",
    sources: Object.fromEntries(
      Object.keys({ ...homes, ...inWindow }).map((name) => [
        name,
        { home: homes[name], records_in_window: inWindow[name] ?? 0 },
      ]),
    ),
    repo,
    repo_name: basename(repo),
    window_days: options.days,
    skills,
    skill_usage: Object.fromEntries(totals.skills.map(({ name, sessions }) => [name, sessions])),
    redactions,
    stats: {
      session_records_in_window: all.length + scanning.elsewhere.length,
      sessions_in_repo: all.length,
      sessions_considered: sessions.length,
      sessions_sampled: transcripts.size,
      skills_found: skills.length,
      skills_used: totals.skills.filter(({ never_used }) => !never_used).length,
      sessions_matched_by_name_only: scanning.elsewhere.filter((cwd) => basename(cwd) === basename(repo))
        .length,
    },
    totals: { ...totals, unreadable: redactDeep([...scanning.unreadable, ...discovered.unreadable]) },
    sessions,
    other_sessions: all.filter((session) => !canBeScored(session)),
  };
  return { inventory, transcripts };
}
