import type { Harness, Tokens } from "@skills-coach/core";

/** Most of a log is text that nobody asks for, so text is decoded only when it is called for. */
export type Lazy<T> = () => T;

export interface ToolEvent {
  type: "tool";
  /** As `toolName` gives it: `bash`, `read_file`, `write_file`, `load_skill` or the agent's own. */
  tool: string;
  /** The command, the file, the skill, or else the input as JSON. */
  subject: string;
  /** Tells calls on one subject apart, such as reads of two parts of a file. */
  part?: string;
  /** The files of an edit that changes several. */
  files?: string[];
  /** What an edit changes, in the manner of a diff. */
  change?: Lazy<string>;
  output: Lazy<string>;
  failed: boolean;
}

export type LogEvent =
  /** What the person typed. `command` is the name in a slash command. */
  | { type: "request"; text: string; command?: string }
  | { type: "message"; text: Lazy<string> }
  | ToolEvent
  /** The agent's own program put a skill before the model, because the person named it. */
  | { type: "skill"; name: string }
  /** One response of the model. A later event with the same id replaces it. */
  | { type: "reply"; id: string; tokens?: Tokens }
  /** The whole session's tokens, where the replies understate them. */
  | { type: "total"; tokens: Tokens }
  | { type: "api-error"; text: string }
  | { type: "interruption" }
  | { type: "compaction" };

export interface SessionHead {
  harness: Harness;
  id?: string;
  cwd?: string;
  /** The session that started this one as its subagent. */
  parentId?: string;
  originator?: string;
  version?: string;
  startedAt?: string;
  /** The time of the latest record so far. */
  at?: string;
  /** Whether the log may begin with a copy of another session's history. */
  mayInherit: boolean;
}

/** `key` names the record behind an event, and is the same in a fork's copy of that record. */
export type Emit = (event: LogEvent, key?: string) => void;

export interface Reader {
  /** Takes a line of a familiar layout without parsing all of it, or declines. The line holds one byte a character. */
  skim?(line: string): boolean;
  /** Takes any record, and says whether its kind is known. */
  read(record: Record<string, unknown>): boolean;
  end(): void;
}
