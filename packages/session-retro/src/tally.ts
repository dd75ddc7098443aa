import type { LogEvent, SessionHead, ToolEvent } from "@skills-coach/agent-clis/logs";
import type { InventorySession, Signal, Tokens } from "@skills-coach/core";
import { exercises, fileRead, isCode, isCorrection, relativeTo } from "./behaviour.js";
import type { Catalogue } from "./catalogue.js";
import { opening } from "./excerpt.js";
import { skillTracker } from "./skill-tracker.js";

export const noSignals = () => ({
  repeated_failures: 0,
  files_read_again: 0,
  corrections: 0,
  interruptions: 0,
  untested_edits: 0,
});

/** Counts the replies and their tokens. The lines of one reply lie close together, and the last is right. */
function replyCounter() {
  const tokens = { input: 0, cached: 0, output: 0 };
  const recent: { id: string; tokens?: Tokens }[] = [];
  let replies = 0;
  function spend(spent: Tokens | undefined, sign: number): void {
    if (!spent) return;
    tokens.input += sign * spent.input;
    tokens.cached += sign * spent.cacheRead;
    tokens.output += sign * spent.output;
  }
  return {
    tokens,
    replies: () => replies,
    add(reply: { id: string; tokens?: Tokens }): void {
      const earlier = recent.findLast(({ id }) => id === reply.id);
      spend(earlier?.tokens, -1);
      spend(reply.tokens, 1);
      if (earlier) earlier.tokens = reply.tokens;
      else recent[replies++ % 8] = reply;
    },
    replaceAll(total: Tokens): void {
      Object.assign(tokens, { input: total.input, cached: total.cacheRead, output: total.output });
    },
  };
}

/** Counts what happened in a session, and the signs of waste in it. It needs no model, and decodes no tool output. */
export function createTally(catalogue: Catalogue) {
  const counts = { user_turns: 0, tool_calls: 0, repeated_tool_calls: 0, error_outputs: 0, api_errors: 0 };
  const signals = noSignals();
  const examples: InventorySession["examples"] = {};
  const replies = replyCounter();
  const skills = skillTracker(catalogue);
  const called = new Set<string>();
  const failing = new Set<string>();
  const partsRead = new Map<string, string[]>();
  const untested = new Set<string>();
  let hasEdits = false;

  function note(signal: Signal, example: string): void {
    signals[signal]++;
    examples[signal] ??= opening(example, 200);
  }

  function edit({ subject, files = [subject] }: ToolEvent, cwd?: string): void {
    hasEdits = true;
    if (failing.size > 0) failing.clear();
    for (const path of files) {
      const file = relativeTo(cwd, path);
      partsRead.delete(file);
      if (isCode(file)) untested.add(file);
    }
  }

  function read(file: string, part: string): void {
    const parts = partsRead.get(file);
    if (!parts) partsRead.set(file, [part]);
    else if (parts.includes(part)) note("files_read_again", file);
    else if (parts.length < 100) parts.push(part);
  }

  function command({ subject, failed }: ToolEvent): void {
    if (untested.size > 0 && exercises(subject, untested)) untested.clear();
    if (!failed) failing.delete(subject);
    else if (failing.has(subject)) note("repeated_failures", subject);
    else failing.add(subject);
  }

  function tool(call: ToolEvent, cwd?: string): void {
    counts.tool_calls++;
    if (call.failed) counts.error_outputs++;
    if (call.tool === "write_file") {
      if (!call.failed) edit(call, cwd);
      return;
    }
    const known = called.size;
    if (
      called.add(call.tool === "bash" ? call.subject : `${call.tool} ${call.subject} ${call.part}`).size ===
      known
    ) {
      counts.repeated_tool_calls++;
    }
    if (call.tool === "bash") command(call);
    const file = !call.failed && fileRead(call);
    if (file) read(relativeTo(cwd, file), call.part ?? call.subject);
  }

  function request(text: string): void {
    counts.user_turns++;
    examples.request ??= opening(text, 200);
    if (replies.replies() > 0 && isCorrection(text)) note("corrections", text);
    // The person may have changed things meanwhile.
    failing.clear();
    partsRead.clear();
  }

  return {
    add(event: LogEvent, head: SessionHead): void {
      skills.add(event);
      if (event.type === "reply") replies.add(event);
      else if (event.type === "tool") tool(event, head.cwd);
      else if (event.type === "request") request(event.text);
      else if (event.type === "total") replies.replaceAll(event.tokens);
      else if (event.type === "interruption") signals.interruptions++;
      else if (event.type === "api-error") counts.api_errors++;
      else if (event.type === "compaction") partsRead.clear();
    },
    finish() {
      for (const file of untested) note("untested_edits", file);
      const stats = { ...counts, assistant_turns: replies.replies(), has_code_edits: hasEdits };
      return { stats, tokens: replies.tokens, signals, examples, ...skills.finish() };
    },
  };
}
