import { basename } from "node:path";
import {
  findLogs,
  type Log,
  type LogEvent,
  type LogPlace,
  type LogSearch,
  readLog,
  type SessionHead,
} from "@skills-coach/agent-clis/logs";
import { type Harness, messageOf, type SkippedLines } from "@skills-coach/core";
import { createHistory, fingerprint } from "./history.js";
import { projectFinder } from "./projects.js";

export interface SessionQuery extends Omit<LogSearch, "since"> {
  /** Folders whose sessions are wanted, with their subfolders and git worktrees. Leave it out for all sessions. */
  projects?: readonly string[];
  days: number;
  /** The end of the window, in milliseconds. */
  now?: number;
  signal?: AbortSignal;
}

/** Takes a session's events in order. */
export interface Sink {
  add(event: LogEvent, head: SessionHead): void;
}

export interface Scanned<S> {
  log: Log;
  head: SessionHead & { id: string };
  project?: string;
  skipped: SkippedLines;
  /** How many events at the start of the log are another session's. */
  inherited: number;
  sink: S;
}

/** Gives a sink the events of a log, without the first `inherited`. */
export function replay(log: LogPlace, inherited: number, sink: Sink) {
  let index = 0;
  return readLog(log, { onEvent: (event, head) => index++ >= inherited && sink.add(event, head) });
}

function idOf({ file }: Log, { harness, id }: SessionHead): string {
  const name = basename(file).replace(/\.jsonl.*/, "");
  // A resumed session may begin with lines that still bear the earlier one's id.
  return !id || (harness === "claude" && /^[\da-f-]{36}$/.test(name)) ? name : id;
}

/** The sessions of a window, one at a time. The counts are complete once all have been taken. */
export function scan<S extends Sink>(query: SessionQuery, createSink: () => S) {
  const since = (query.now ?? Date.now()) - query.days * 86_400_000;
  const { logs, homes, unreadable } = findLogs({ ...query, since });
  const projectOf = projectFinder(query.projects ?? []);
  const history = createHistory();
  const seen = new Set<string>();
  const inWindow: Partial<Record<Harness, number>> = {};
  const elsewhere: string[] = [];

  async function read(log: Log): Promise<Scanned<S> | undefined> {
    const wants = ({ cwd }: SessionHead) => log.chosen || !query.projects || Boolean(cwd && projectOf(cwd));
    const keys: number[] = [];
    let sink = createSink();
    const onEvent = (event: LogEvent, head: SessionHead, key?: string) => {
      keys.push(key ? fingerprint(key) : 0);
      sink.add(event, head);
    };
    const { head, skipped } = await readLog(log, { wants, onEvent });
    if (!head || (!head.cwd && keys.length === 0)) {
      if (log.chosen || skipped.torn > 0)
        unreadable.push({ file: log.file, reason: "it holds no session in UTF-8 JSON lines" });
      return;
    }
    const id = idOf(log, head);
    const name = `${head.harness} ${id}`;
    const isCopy = seen.has(name) && (log.chosen || head.harness !== "claude");
    // Copying a log makes the file new, but not the session.
    if (isCopy || (wants(head) && Date.parse(head.at ?? "") < since)) return;
    inWindow[head.harness] = (inWindow[head.harness] ?? 0) + 1;
    if (!wants(head)) return void elsewhere.push(head.cwd ?? "");
    // Two saved outputs with one id are two parts of a resumed session.
    if (!log.chosen || (head.harness === "codex" && head.cwd)) seen.add(name);
    const inherited = head.mayInherit ? history.inherited(keys) : 0;
    history.remember(keys);
    if (inherited > 0) {
      sink = createSink();
      await replay(log, inherited, sink);
    }
    return { log, head: { ...head, id }, project: head.cwd && projectOf(head.cwd), skipped, inherited, sink };
  }

  async function* sessions(): AsyncGenerator<Scanned<S>> {
    for (const log of logs) {
      query.signal?.throwIfAborted();
      const session = await read(log).catch(
        (error) => void unreadable.push({ file: log.file, reason: messageOf(error) }),
      );
      if (session) yield session;
    }
  }

  return { sessions: sessions(), homes, unreadable, inWindow, elsewhere };
}
