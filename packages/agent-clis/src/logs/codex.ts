import type { Tokens } from "@skills-coach/core";
import { type CodexCalls, codexCalls } from "./codex-calls.js";
import { codexSkimmer } from "./codex-skim.js";
import type { Emit, Reader, SessionHead } from "./events.js";
import { amount, contentText, type Fields, fields, jsonText, text } from "./fields.js";
import { tokensTogether } from "./tokens.js";

const bookkeeping =
  /^(?:turn_context|world_state|inter_agent_communication\w*|turn\.started|item\.(?:started|updated)|error)$/;

function tokensOf(usage: Fields): Tokens {
  return tokensTogether(usage.input_tokens, usage.cached_input_tokens, usage.output_tokens);
}

/** What the skimmer and the parser both need to know of the lines so far. */
export interface CodexState {
  calls: CodexCalls;
  /** A subagent's log replays its parent's history up to here. */
  firstOrdinal: number;
  /** Older logs have no usage records, only running totals. */
  hasUsageRecords: boolean;
  /** Replies go by their number, since some servers give them all one id. */
  replies: number;
}

/** Reads Codex's rollout files and its `--json` output. */
export function codexReader(head: SessionHead, emit: Emit): Reader {
  const state: CodexState = { calls: codexCalls(emit), firstOrdinal: 0, hasUsageRecords: false, replies: 0 };
  let lastTotal = 0;

  function identify(meta: Fields): void {
    head.id = text(meta.id);
    head.cwd = text(meta.cwd) || undefined;
    head.originator = text(meta.originator) || undefined;
    head.version = text(meta.cli_version) || undefined;
    const { subagent } = fields(meta.source);
    const parent = text(meta.parent_thread_id ?? fields(fields(subagent).thread_spawn).parent_thread_id);
    head.parentId = parent || (subagent ? "unknown" : undefined);
    // A newer fork points to its history, and an older one copies it.
    head.mayInherit = Boolean(meta.forked_from_id) && !meta.history_base;
    state.firstOrdinal = amount(meta.subagent_history_start_ordinal);
  }

  function say(role: "user" | "agent", said: string): void {
    if (role === "agent") emit({ type: "message", text: () => said });
    else if (!head.parentId) emit({ type: "request", text: said });
  }

  function completed(item: Fields): void {
    if (item.type === "UserMessage") say("user", contentText(item.content));
    else if (item.type === "AgentMessage") say("agent", contentText(item.content));
    else state.calls.item(item);
  }

  function event(payload: Fields): void {
    if (payload.type === "item_completed") completed(fields(payload.item));
    else if (payload.type === "user_message") say("user", text(payload.message));
    else if (payload.type === "agent_message") say("agent", text(payload.message));
    else if (payload.type === "turn_aborted" && payload.reason === "interrupted")
      emit({ type: "interruption" });
    else if (payload.type === "task_complete" && payload.error) {
      emit({ type: "api-error", text: text(fields(payload.error).message) });
    } else if (payload.type === "token_count" && !state.hasUsageRecords) {
      const { total_token_usage, last_token_usage } = fields(payload.info);
      const total = amount(fields(total_token_usage).total_tokens);
      if (total === 0 || total === lastTotal) return;
      lastTotal = total;
      const id = jsonText(total_token_usage);
      emit({ type: "reply", id, tokens: tokensOf(fields(last_token_usage)) }, id);
    }
  }

  function response(payload: Fields): void {
    const type = text(payload.type);
    if (type.endsWith("_call")) state.calls.begin(payload);
    else if (type.endsWith("_call_output"))
      state.calls.finish(text(payload.call_id), contentText(payload.output));
    else if (payload.role === "user") {
      const name = /^<skill>\s*<name>([^<]{1,200})</.exec(contentText(payload.content))?.[1];
      if (name) emit({ type: "skill", name });
    }
  }

  /** The `--json` output shows items but not the replies that they came in, so each item counts as one. */
  function printed(record: Fields): boolean {
    const item = fields(record.item);
    if (record.type === "thread.started") head.id = text(record.thread_id);
    else if (record.type === "turn.completed")
      emit({ type: "total", tokens: tokensOf(fields(record.usage)) });
    else if (record.type === "turn.failed")
      emit({ type: "api-error", text: text(fields(record.error).message) });
    else if (record.type !== "item.completed") return bookkeeping.test(text(record.type));
    else if (item.type !== "error" && item.type !== "reasoning") {
      emit({ type: "reply", id: `${state.replies++}` });
      if (item.type === "agent_message") say("agent", text(item.text));
      else state.calls.item(item);
    }
    return true;
  }

  function read(record: Fields): boolean {
    const payload = fields(record.payload);
    if (typeof record.ordinal === "number" && record.ordinal < state.firstOrdinal) return true;
    head.at = text(record.timestamp) || head.at;
    if (record.type === "session_meta") {
      if (head.id === undefined) identify(payload);
    } else if (record.type === "event_msg") event(payload);
    else if (record.type === "response_item") response(payload);
    else if (record.type === "compacted") emit({ type: "compaction" });
    else if (record.type === "token_usage_record") {
      state.hasUsageRecords = true;
      emit(
        { type: "reply", id: `${state.replies++}`, tokens: tokensOf(fields(payload.usage)) },
        text(payload.response_id),
      );
    } else return printed(record);
    return true;
  }

  return { read, skim: codexSkimmer(head, emit, state), end: state.calls.flush };
}
