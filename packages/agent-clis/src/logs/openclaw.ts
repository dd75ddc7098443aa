import { callOf, openCalls } from "./calls.js";
import type { Emit, Reader, SessionHead } from "./events.js";
import { contentText, type Fields, fields, list, text } from "./fields.js";
import { tokensApart } from "./tokens.js";

const bookkeeping =
  /^(?:custom|custom_message|model_change|thinking_level_change|reset|branch_summary|label|session_info)$/;

/** Reads the rows of an OpenClaw session, from its database or from an older JSONL file. */
export function openClawReader(head: SessionHead, emit: Emit): Reader {
  const calls = openCalls(emit);
  let rows = 0;

  function assistant(message: Fields, key: string): void {
    if (message.stopReason === "aborted") emit({ type: "interruption" }, key);
    if (message.stopReason === "error") {
      emit({ type: "api-error", text: text(message.errorMessage) }, key);
      return;
    }
    const { input, cacheWrite, cacheRead, output } = fields(message.usage);
    const tokens = tokensApart(input, cacheWrite, cacheRead, output);
    emit({ type: "reply", id: `${rows}`, tokens }, key);
    const said = contentText(message.content);
    if (said) emit({ type: "message", text: () => said }, key);
    for (const block of list(message.content).map(fields)) {
      if (block.type !== "toolCall") continue;
      const input = fields(block.arguments);
      // Some tools are called through `tool_call`, by an id that ends in their name.
      const wrapped = block.name === "tool_call" ? text(input.id).split(":").at(-1) : undefined;
      const call = wrapped ? callOf(wrapped, fields(input.args)) : callOf(text(block.name), input);
      calls.begin(text(block.id), call, key);
    }
  }

  function read(record: Fields): boolean {
    rows++;
    head.at = text(record.timestamp) || head.at;
    const key = text(record.id);
    const message = fields(record.message);
    if (record.type === "session") {
      head.id ??= key;
      head.cwd ??= text(record.cwd) || undefined;
    } else if (record.type === "compaction") {
      emit({ type: "reply", id: `${rows}` }, key);
      emit({ type: "compaction" }, key);
    } else if (record.type !== "message") return bookkeeping.test(text(record.type));
    else if (message.role === "assistant") assistant(message, key);
    else if (message.role === "toolResult") {
      // A shell command that fails is no `isError`.
      const failed = Boolean(message.isError || fields(message.details).exitCode);
      calls.finish(text(message.toolCallId), () => contentText(message.content), failed);
    } else if (message.role === "user" && !head.parentId) {
      const typed = contentText(message.content);
      emit({ type: "request", text: typed, command: /^\/(?:skill )?([\w-]+)(?:\s|$)/.exec(typed)?.[1] }, key);
    }
    return true;
  }

  return { read, end: calls.flush };
}
