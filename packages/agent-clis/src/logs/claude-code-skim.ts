import { callOf, changeOf, noOutput, type OpenCalls } from "./calls.js";
import type { Emit, SessionHead, ToolEvent } from "./events.js";
import { contentText, fields, isFields, list, parseBytes, text } from "./fields.js";
import { tokensApart } from "./tokens.js";

export const claudeBookkeeping =
  `api-request api-request-route api-request-shape api-request-blob queue-operation
  call-started tools-used last-prompt cost-state atis-latch mode permission-mode summary file-history-snapshot
  custom-title ai-title agent-name pr-link progress tag stream_event rate_limit_event tool_progress`.split(
    /\s+/,
  );

// Quotes inside a JSON string are escaped, so each of these patterns can match only a record's own structure.
const bookkeeping = new RegExp(
  String.raw`^\{(?:"type":"(?:${claudeBookkeeping.join("|")})"|"parentUuid":[^{]*"attachment":\{"type":"(?!queued_command))`,
);
const resultStart =
  /^\{"parentUuid":[^{]*\{"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)"/;
const plainStart = /^,(?:"type":"tool_result",)?"content":/;
const resultEnd = /\]\},"uuid":"[\w-]+","timestamp":"([\w:.-]+)"/y;
const replyStart =
  /^\{"parentUuid":[^{]*"message":\{(?:"model":"[\w.:/-]*",)?"id":"([\w-]+)",[^[{<]*\[\{"type":"(text|thinking|tool_use)"(?:,"id":"([\w-]+)","name":"([\w-]+)","input":)?/;
const usagePattern =
  /"usage":\{"input_tokens":(\d{1,9}),"cache_creation_input_tokens":(\d{1,9}),"cache_read_input_tokens":(\d{1,9}),(?:"cache_creation":\{[^}]*\},)?"output_tokens":(\d{1,9})/g;
const replyId = /"type":"assistant","uuid":"([\w-]+)","timestamp":"([\w:.-]+)"/g;
const editStart = /\{(?:"replace_all":\w+,)?"file_path":("[^"\\]+")/y;

const firstBlock = (line: string) => fields(list(fields(fields(parseBytes(line)).message).content)[0]);

/** The short way through the three kinds of line that fill a log: bookkeeping, replies and tools' output. */
export function claudeSkimmer(head: SessionHead, emit: Emit, calls: OpenCalls) {
  function result(line: string, start: RegExpExecArray): boolean {
    const end = line.indexOf(']},"uu', start[0].length);
    resultEnd.lastIndex = end;
    const time = end > 0 && resultEnd.exec(line)?.[1];
    if (!time) return false;
    const block = line.slice(start[0].length, end);
    // Failures, and lines with several blocks, are parsed.
    if (
      !plainStart.test(block) ||
      block.includes('is_error":true', block.length - 200) ||
      block.includes('},{"t')
    )
      return false;
    head.at = time;
    calls.finish(start[1] ?? "", () => contentText(firstBlock(line).content), false);
    return true;
  }

  function callIn(line: string, name: string, start: number, end: number): ToolEvent | undefined {
    editStart.lastIndex = start;
    const quoted = (name === "Edit" || name === "Write") && editStart.exec(line)?.[1];
    // Parsing also copies it. A slice would keep the whole chunk of the log in memory.
    const path = quoted && text(parseBytes(quoted));
    if (path) {
      const change = () => changeOf(fields(firstBlock(line).input));
      return {
        type: "tool",
        tool: "write_file",
        subject: path,
        part: undefined,
        change,
        output: noOutput,
        failed: false,
      };
    }
    const input = parseBytes(line.slice(start, end).replace(',"caller":{"type":"direct"}', ""));
    return isFields(input) ? callOf(name, input) : undefined;
  }

  function reply(line: string, start: RegExpExecArray): boolean {
    const [opening, id = "", kind, callId = "", name] = start;
    usagePattern.lastIndex = opening.length;
    const usage = usagePattern.exec(line);
    if (!usage) return false;
    replyId.lastIndex = usagePattern.lastIndex;
    const identity = replyId.exec(line);
    const end = line.lastIndexOf("}]", usage.index);
    if (!identity || end < opening.length || line.slice(opening.length, end).includes('},{"t')) return false;
    const call = name ? callIn(line, name, opening.length, end) : undefined;
    if (kind === "tool_use" && !call) return false;
    const key = identity[1] ?? "";
    head.at = identity[2];
    const tokens = tokensApart(Number(usage[1]), Number(usage[2]), Number(usage[3]), Number(usage[4]));
    emit({ type: "reply", id, tokens }, key);
    if (call) calls.begin(callId, call, key);
    if (kind === "text" && !line.startsWith(',"text":""', opening.length))
      emit({ type: "message", text: () => text(firstBlock(line).text) }, key);
    return true;
  }

  return (line: string): boolean => {
    // A line that was torn may have the next record written onto its end. A capital is the quickest to search for.
    if (line.includes('Uuid":', 12)) return false;
    if (bookkeeping.test(line)) return true;
    const replyMatch = head.cwd && replyStart.exec(line);
    const start = replyMatch || (head.cwd && resultStart.exec(line));
    // The folder is among a record's last fields, or in older logs among its first.
    if (!start || !(line.includes('cwd":"', line.length - 400) || start[0].includes('cwd":"'))) return false;
    return replyMatch ? reply(line, start) : result(line, start);
  };
}
