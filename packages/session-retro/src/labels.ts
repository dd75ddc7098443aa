import { count, type Inventory, type InventorySession, type Ruling } from "@skills-coach/core";
import { findingsOf } from "./findings.js";
import { codeQualityValues, efficiencyValues } from "./rubrics.js";

export interface SessionScore {
  session_id: string;
  harness: string;
  efficiency: Ruling;
  code_quality: Ruling;
}

/** The shape of session_scores.json. */
export interface Scores {
  top_findings: string[];
  sessions: SessionScore[];
}

export const sampledOf = ({ sessions }: Inventory) => sessions.filter(({ sampled }) => sampled);

export function scoresTemplate(inventory: Inventory) {
  const blank = (labels: object) => ({ label: `<${Object.keys(labels).join(" or ")}>`, reason: "" });
  return {
    version: 1,
    top_findings: [""],
    sessions: sampledOf(inventory).map(({ meta, harness, transcript_path }) => ({
      session_id: meta.id,
      harness,
      transcript: transcript_path,
      efficiency: blank(efficiencyValues),
      code_quality: blank(codeQualityValues),
    })),
  };
}

function efficiencyOf({ signals, stats }: InventorySession): Ruling {
  const { repeated_failures, files_read_again, corrections, interruptions } = signals;
  // An interruption and the correction that follows it are one event.
  const redone = Math.max(corrections, interruptions);
  const slips = repeated_failures + files_read_again;
  const share =
    (repeated_failures + stats.error_outputs / 2 + files_read_again + redone * 3) /
    Math.max(stats.tool_calls, 1);
  const seen = [
    [stats.error_outputs, "failed call"],
    [repeated_failures, "blind retry", "blind retries"],
    [files_read_again, "repeated read"],
    [corrections, "correction"],
    [interruptions, "interruption"],
  ] as const;
  const found = seen
    .filter(([amount]) => amount > 0)
    .map(([amount, noun, plural]) => count(amount, noun, plural));
  const reason = `Counted in ${count(stats.tool_calls, "tool call")}: ${found.join(", ") || "no failure, repeat or correction"}.`;
  if (found.length === 0) return { label: "highly_efficient", reason };
  if (share > 0.5 && slips + redone * 2 >= 4) return { label: "highly_inefficient", reason };
  const recurs = redone > 0 || slips > 2 || repeated_failures > 1 || stats.error_outputs > 4;
  return { label: recurs && share > 0.1 ? "mostly_inefficient" : "mostly_efficient", reason };
}

export function scoreFromSignals(session: InventorySession): SessionScore {
  const reason = session.stats.has_code_edits
    ? "No judge read this session's diffs."
    : "This session edited no file.";
  return {
    session_id: session.meta.id,
    harness: session.harness,
    efficiency: efficiencyOf(session),
    code_quality: { label: "insufficient_evidence", reason },
  };
}

/** Labels by rule, with no model. Counting can't tell good code from bad. */
export function scoresFromSignals(inventory: Inventory): Scores {
  return {
    top_findings: findingsOf(inventory).map(({ text }) => text),
    sessions: sampledOf(inventory).map(scoreFromSignals),
  };
}
