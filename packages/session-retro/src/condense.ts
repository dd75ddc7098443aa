import type { LogEvent, ToolEvent } from "@skills-coach/agent-clis/logs";
import { count, digits, fenced, type InventorySession, oneLine } from "@skills-coach/core";
import type { RedactOptions } from "@skills-coach/redactor";
import { isCorrection } from "./behaviour.js";
import { excerpt, opening } from "./excerpt.js";

const limits = { message: 1500, tool: 500, error: 1500, diff: 4000 };
const [first, last, shownWhole] = [100, 40, 160];

/** How many of each kind are kept from the middle of a long session. */
const mostKept = { correction: 500, error: 200, diff: 100, request: 100, step: 0 };
type Kind = keyof typeof mostKept;

function kindOf(event: LogEvent): Kind {
  if (event.type === "request") return isCorrection(event.text) ? "correction" : "request";
  if (event.type === "interruption") return "correction";
  if (event.type === "api-error" || (event.type === "tool" && event.failed)) return "error";
  return event.type === "tool" && event.change ? "diff" : "step";
}

function showCall({ tool, subject, change, output, failed }: ToolEvent, options: RedactOptions): string {
  const name = excerpt(tool, 80, options).replace(/[^\w.:-]/g, " ");
  const parts = [`**${name}**${failed ? " failed" : ""}`, fenced(opening(subject, limits.tool, options))];
  const diff = change?.().trimEnd();
  if (diff) parts.push(fenced(opening(diff, limits.diff, options), "diff"));
  if (failed) parts.push(fenced(excerpt(output().trimEnd(), limits.error, options), "error"));
  else if (!change) {
    const text = opening(output().trimEnd(), limits.tool, options);
    if (text) parts.push(fenced(text, "output"));
  }
  return parts.join("\n");
}

function show(event: LogEvent, options: RedactOptions): string {
  const said = (who: string, text: string) => `**${who}**\n${fenced(excerpt(text, limits.message, options))}`;
  if (event.type === "tool") return showCall(event, options);
  if (event.type === "request") return said("User", event.text);
  if (event.type === "message") return said("Agent", event.text());
  if (event.type === "skill") return said("Skill loaded by name", event.name);
  if (event.type === "api-error") return said("The model's API failed", event.text);
  return event.type === "interruption" ? "**The user interrupted.**" : "**The context was compacted.**";
}

/** Keeps a session's start and end, and from its middle the errors, corrections and diffs. */
export function createCondenser(options: RedactOptions) {
  const shown: string[] = [];
  const waiting: LogEvent[] = [];
  const kept = { correction: 0, error: 0, diff: 0, request: 0, step: 0 };
  let gap = new Map<Kind, number>();

  function keep(event: LogEvent): void {
    if (gap.size > 0) {
      shown.push(`_Left out: ${[...gap].map(([kind, amount]) => count(amount, kind)).join(", ")}._`);
      gap = new Map();
    }
    shown.push(show(event, options));
  }

  function thin(event: LogEvent): void {
    const kind = kindOf(event);
    if (kept[kind]++ < mostKept[kind]) keep(event);
    else gap.set(kind, (gap.get(kind) ?? 0) + 1);
  }

  let entries = 0;
  return {
    add(event: LogEvent): void {
      if (event.type === "reply" || event.type === "total") return;
      if (++entries <= first) keep(event);
      else waiting.push(event);
      while (entries > shownWhole && waiting.length > last) thin(waiting.shift() ?? event);
    },
    finish({ harness, meta, stats, tokens, signals, skills_used }: InventorySession): string {
      for (const event of waiting) keep(event);
      const seen = Object.entries(signals).filter(([, amount]) => amount > 0);
      const facts = [
        `session: ${meta.id} (${harness})`,
        `folder: ${meta.cwd ?? "unknown"}`,
        `started: ${meta.started_at ?? "unknown"}`,
        `skills: ${skills_used.join(", ") || "none"}`,
        `${count(stats.user_turns, "request")}, ${count(stats.assistant_turns, "reply", "replies")}, ${count(stats.tool_calls, "tool call")}, ${stats.error_outputs} failed`,
        `tokens: ${digits(tokens.input)} in, ${digits(tokens.output)} out`,
        `signals: ${seen.map(([name, amount]) => `${name} ${amount}`).join(", ") || "none"}`,
      ];
      return `# Condensed, redacted transcript\n\n${fenced(facts.map(oneLine).join("\n"))}\n\n${shown.join("\n\n")}\n`;
    },
  };
}
