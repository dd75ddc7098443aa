import type { Tokens } from "@skills-coach/core";
import { callOf, openCalls } from "./calls.js";
import { claudeBookkeeping, claudeSkimmer } from "./claude-code-skim.js";
import type { Emit, Reader, SessionHead } from "./events.js";
import { amount, contentText, type Fields, fields, list, text } from "./fields.js";
import { tokensApart } from "./tokens.js";

const injected =
  /^<(?:local-command-|task-notification|system-reminder|bash-(?:input|stdout|stderr)|ide_|user-prompt-submit-hook)/;

function tokensOf(usage: Fields): Tokens {
  const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = usage;
  return tokensApart(input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens);
}

function totalOf(models: Fields[]): Tokens {
  const total = (name: string) => models.reduce((sum, model) => sum + amount(model[name]), 0);
  return tokensApart(
    total("inputTokens"),
    total("cacheCreationInputTokens"),
    total("cacheReadInputTokens"),
    total("outputTokens"),
  );
}

/** Reads Claude Code's session logs and its stream-json output. */
export function claudeCodeReader(head: SessionHead, emit: Emit): Reader {
  const calls = openCalls(emit);
  let command: string | undefined;
  let unnamed = 0;

  function identify(record: Fields): void {
    if (record.type !== "attachment") head.at = text(record.timestamp) || head.at;
    if (head.cwd) return;
    const session = text(record.sessionId ?? record.session_id) || undefined;
    const agent = record.isSidechain ? text(record.agentId) : "";
    head.id = agent ? `agent-${agent}` : (session ?? head.id);
    head.parentId = agent ? session : undefined;
    head.cwd = text(record.cwd) || undefined;
    head.version = text(record.version ?? record.claude_code_version) || undefined;
    head.originator = text(record.entrypoint) || "claude-code";
  }

  function request(typed: string, key: string): void {
    command = /<command-name>\/?([^<]{1,200})</.exec(typed)?.[1];
    const start = typed.indexOf("<command-args>");
    const args = start < 0 ? "" : typed.slice(start + 14).split("</command-args>")[0];
    emit({ type: "request", text: command ? `/${command} ${args}`.trim() : typed, command }, key);
  }

  function user(record: Fields, key: string): void {
    const { content } = fields(record.message);
    const blocks = typeof content === "string" ? [{ text: content }] : list(content).map(fields);
    const typed: string[] = [];
    for (const block of blocks as Fields[]) {
      const words = text(block.text).trim();
      if (block.type === "tool_result") {
        const output = contentText(block.content);
        calls.finish(text(block.tool_use_id), () => output, block.is_error === true);
      } else if (words.startsWith("Base directory for this skill:")) {
        if (command && !record.sourceToolUseID) emit({ type: "skill", name: command }, key);
        command = undefined;
      } else if (words.startsWith("[Request interrupted by user")) {
        emit({ type: "interruption" }, key);
      } else if (words && !injected.test(words)) typed.push(words);
    }
    const fromProgram = record.isMeta || record.isSynthetic || record.isCompactSummary;
    const toSubagent = record.isSidechain || record.parent_tool_use_id;
    if (typed.length === 0 || fromProgram || toSubagent) return;
    if (fields(record.origin).kind !== "task-notification") request(typed.join("\n"), key);
  }

  function assistant(record: Fields, key: string): void {
    const message = fields(record.message);
    if (message.model === "<synthetic>") {
      const failed = record.isApiErrorMessage || record.is_api_error_message;
      if (failed) emit({ type: "api-error", text: contentText(message.content) }, key);
      return;
    }
    emit(
      { type: "reply", id: text(message.id) || `${unnamed++}`, tokens: tokensOf(fields(message.usage)) },
      key,
    );
    const said = contentText(message.content);
    if (said) emit({ type: "message", text: () => said }, key);
    for (const block of list(message.content).map(fields)) {
      if (block.type !== "tool_use") continue;
      calls.begin(text(block.id), callOf(text(block.name), fields(block.input)), key);
    }
  }

  function read(record: Fields): boolean {
    const key = text(record.uuid);
    const type = text(record.type);
    if (claudeBookkeeping.includes(type)) return true;
    identify(record);
    if (type === "user") user(record, key);
    else if (type === "assistant") assistant(record, key);
    else if (type === "result") {
      const models = Object.values(fields(record.modelUsage)).map(fields);
      if (models.length > 0) emit({ type: "total", tokens: totalOf(models) });
    } else if (type === "attachment") {
      // What the person types while the agent works arrives as an attachment.
      const { type: kind, prompt, commandMode = "prompt" } = fields(record.attachment);
      const typed = kind === "queued_command" && commandMode === "prompt" ? contentText(prompt) : "";
      if (typed && !injected.test(typed)) request(typed, key);
    } else if (type !== "system") return false;
    else if (record.subtype === "compact_boundary") {
      // The reply that writes the summary has no line of its own.
      emit({ type: "reply", id: `${unnamed++}` }, key);
      emit({ type: "compaction" }, key);
    }
    return true;
  }

  return { read, skim: claudeSkimmer(head, emit, calls), end: calls.flush };
}
