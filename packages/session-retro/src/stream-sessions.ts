import type { LogEvent, SessionHead } from "@skills-coach/agent-clis/logs";
import type { Harness, StageContext } from "@skills-coach/core";
import { type RedactOptions, redact } from "@skills-coach/redactor";
import { excerpt, isoTime } from "./excerpt.js";
import { type SessionQuery, scan } from "./scan.js";
import { skillsIn } from "./skill-use.js";

export type { SessionQuery };

export type SessionEvent = { /** ISO time. */ at?: string } & (
  | { type: "request"; text: string }
  /** The agent said something. */
  | { type: "message" }
  /** `tool` is `bash`, `read_file`, `write_file`, `load_skill` or the agent's own; `subject` is the command, file or input. */
  | { type: "tool"; tool: string; subject: string; error?: string }
  | { type: "skill"; name: string }
  | { type: "interruption" }
);

/** A session of any agent. Every text in it is redacted, and then cut short. */
export interface Session {
  id: string;
  harness: Harness;
  cwd?: string;
  /** Which of the query's projects it ran in. */
  project?: string;
  startedAt?: string;
  endedAt?: string;
  events: SessionEvent[];
}

function eventSink(options: RedactOptions) {
  const events: SessionEvent[] = [];
  function add(event: LogEvent, head: SessionHead): void {
    if (event.type === "reply") return;
    const at = isoTime(head.at);
    if (event.type === "request")
      events.push({ type: "request", text: excerpt(event.text, 1500, options), at });
    if (event.type === "message" || event.type === "interruption") events.push({ type: event.type, at });
    if (event.type === "tool") {
      const error = event.failed ? excerpt(event.output(), 500, options) : undefined;
      events.push({
        type: "tool",
        tool: excerpt(event.tool, 100, options),
        subject: excerpt(event.subject, 500, options),
        error,
        at,
      });
    }
    for (const name of skillsIn(event)) events.push({ type: "skill", name: excerpt(name, 100, options), at });
  }
  return { add, events };
}

/** The sessions that people had in some projects, oldest first and one at a time. A log that can't be read is a notice. */
export async function* streamSessions(
  query: SessionQuery & StageContext & Pick<RedactOptions, "known">,
): AsyncGenerator<Session> {
  const options = { known: query.known };
  const { sessions, unreadable } = scan(query, () => eventSink(options));
  for await (const { head, project, sink } of sessions) {
    if (head.parentId) continue;
    yield {
      id: excerpt(head.id, 200, options),
      harness: head.harness,
      cwd: head.cwd && redact(head.cwd, options),
      project,
      startedAt: isoTime(head.startedAt),
      endedAt: isoTime(head.at),
      events: sink.events,
    };
  }
  for (const { file, reason } of unreadable) {
    query.onEvent?.({ type: "notice", message: redact(`Skipped ${file}: ${reason}.`, options) });
  }
}
