import type { CodexState } from "./codex.js";
import type { Emit, SessionHead } from "./events.js";
import { contentText, fields, parseBytes, text } from "./fields.js";
import { tokensTogether } from "./tokens.js";

// Quotes inside a JSON string are escaped, so each of these patterns can match only a record's own structure.
const start =
  /^\{"timestamp":"([\w:.-]+)",(?:"ordinal":(\d+),)?"type":"(\w+)","payload":\{(?:"type":"(\w+)",)?/;
const usage =
  /[^{]*"response_id":"([\w-]+)",[^{]*\{"input_tokens":(\d{1,9}),"cached_input_tokens":(\d{1,9}),(?:"cache_write_input_tokens":\d+,)?"output_tokens":(\d{1,9})/y;
const outputStart = /(?:"id":"[\w-]*",)?"call_id":"([\w-]+)"/y;
const commandStart = /[^{]*\{"type":"CommandExecution","id":"([\w-]+)",[^[]*\["[\w/]+","-l?c",/y;
const messageStart = /[^{]*\{"type":"AgentMessage"/y;
const callId = /"call_id":"([\w-]+)"/g;
const notTheUser = /[^{[]*"role":"(?:developer|assistant)"/y;

const isWholeItem = (line: string) => line.includes('"completed_at_ms"', line.length - 200);
const payloadOf = (line: string) => fields(fields(parseBytes(line)).payload);

function matchAt(pattern: RegExp, line: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(line);
}

/** The short way through the lines that fill a rollout file. Nearly everything is logged twice. */
export function codexSkimmer(head: SessionHead, emit: Emit, state: CodexState) {
  const { calls } = state;

  function command(line: string, from: number): boolean {
    const id = matchAt(commandStart, line, from)?.[1];
    const end = id ? line.indexOf('"],"cwd":"', commandStart.lastIndex) : -1;
    const outputAt = end > 0 ? line.indexOf('"status":"', end) : -1;
    if (!id || outputAt < 0 || !line.startsWith('"status":"completed"', outputAt)) return false;
    const subject = parseBytes(line.slice(commandStart.lastIndex, end + 1));
    if (typeof subject !== "string" || !subject || !isWholeItem(line)) return false;
    const output = () => text(fields(payloadOf(line).item).aggregated_output);
    calls.done(id, {
      type: "tool",
      tool: "bash",
      subject,
      part: undefined,
      change: undefined,
      output,
      failed: false,
    });
    return true;
  }

  function message(line: string, from: number): boolean {
    if (!matchAt(messageStart, line, from) || !isWholeItem(line)) return false;
    emit({ type: "message", text: () => contentText(fields(payloadOf(line).item).content) });
    return true;
  }

  function reply(line: string, from: number): boolean {
    const found = matchAt(usage, line, from);
    if (!found) return false;
    const tokens = tokensTogether(Number(found[2]), Number(found[3]), Number(found[4]));
    state.hasUsageRecords = true;
    emit({ type: "reply", id: `${state.replies++}`, tokens }, found[1]);
    return true;
  }

  function response(line: string, kind: string | undefined, from: number): boolean {
    if (kind === "function_call_output") return calls.settle(matchAt(outputStart, line, from)?.[1] ?? "");
    if (kind === "message") return matchAt(notTheUser, line, from) !== null;
    if (kind !== "function_call") return kind === "reasoning" || kind === "additional_tools";
    const id = matchAt(callId, line, from)?.[1];
    if (id)
      calls.opened(
        id,
        false,
        calls.lazyCall(() => payloadOf(line)),
      );
    return Boolean(id);
  }

  return (line: string): boolean => {
    const found = start.exec(line);
    // A line that was torn may have the next record written onto its end.
    if (!found || head.id === undefined || line.includes('{"timestamp":"', 1)) return false;
    if (Number(found[2]) < state.firstOrdinal) return true;
    head.at = found[1];
    const [from, type, kind] = [found[0].length, found[3], found[4]];
    if (type === "response_item") return response(line, kind, from);
    if (type === "token_usage_record") return reply(line, from);
    if (kind === "item_completed") return command(line, from) || message(line, from);
    if (kind === "token_count") return state.hasUsageRecords;
    return type === "turn_context" || type === "world_state" || kind === "thread_settings_applied";
  };
}
