import { dirname } from "node:path/posix";
import { count, type Inventory, mean, type RetroReport } from "@skills-coach/core";
import { redactDeep } from "@skills-coach/redactor";
import { type SessionScore, sampledOf } from "./labels.js";
import { proposalsFrom } from "./proposals.js";
import { codeQualityValues, efficiencyValues } from "./rubrics.js";
import { skillsAmong } from "./totals.js";
import { validateScores, validateSuggestions } from "./validate.js";

/** The contents of a scores file and of a suggestions file, not yet validated. */
export interface Judgement {
  scores: unknown;
  /** Missing if nobody was asked for any. */
  suggestions?: unknown;
  /** `signals`, `scores file`, `sample`, or a model's id. */
  labelledBy: string;
  warnings?: string[];
}

export type Aggregation =
  | { status: "validation_failed"; errors: string[]; warnings: string[] }
  /** `files` belong in the run's folder. */
  | { status: "ok"; report: RetroReport; files: Map<string, string> };

const floors = {
  "A+": 0.97,
  A: 0.93,
  "A-": 0.9,
  "B+": 0.87,
  B: 0.83,
  "B-": 0.8,
  "C+": 0.77,
  C: 0.73,
  "C-": 0.7,
  D: 0.6,
};

const rounded = (value: number) => Math.round(value * 10_000) / 10_000;

function valuesOf(labels: string[], table: Record<string, number | null>): number[] {
  return labels.flatMap((label) => table[label] ?? []);
}

/** The share of all sessions that could be scored, and not of the sample, which favours the use of skills. */
function coverageOf({ sessions, skills, stats }: Inventory): number {
  const own = skillsAmong(skills);
  const used = sessions.filter(
    (session) => (skills.length > 0 ? own(session) : session.skills_used).length > 0,
  );
  return stats.skills_found === 0 ? 0 : used.length / Math.max(sessions.length, 1);
}

function warningsOf(inventory: Inventory, scores: SessionScore[], labelledBy: string): string[] {
  const edited = new Set(
    sampledOf(inventory).flatMap(({ meta, stats }) => (stats.has_code_edits ? [meta.id] : [])),
  );
  const unjudged = scores.filter(({ code_quality }) => code_quality.label === "insufficient_evidence");
  const doubts = unjudged
    .filter(({ session_id }) => labelledBy !== "signals" && edited.has(session_id))
    .map(({ session_id }) => `${session_id} edited files, yet its code quality is insufficient_evidence.`);
  if (unjudged.length < scores.length) return doubts;
  return [
    ...doubts,
    `Code quality was judged in none of ${count(scores.length, "session")}, so it counts as 0.5.`,
  ];
}

/** The gate: it checks labels and suggestions, and does all the arithmetic. Writes nothing. */
export function aggregate(inventory: Inventory, judgement: Judgement, runFolder: string): Aggregation {
  const { scores, findings, ...scored } = validateScores(inventory, judgement.scores);
  const given = judgement.suggestions === undefined ? { suggestions: [] } : judgement.suggestions;
  const { suggestions, declined, ...suggested } = validateSuggestions(inventory, given, findings);
  const { drafts, ...proposed } = proposalsFrom(suggestions, inventory, runFolder);
  const errors = [...scored.errors, ...suggested.errors, ...proposed.errors];
  if (errors.length > 0)
    return redactDeep({ status: "validation_failed", errors, warnings: judgement.warnings ?? [] });

  const efficiency = mean(
    valuesOf(
      scores.map((score) => score.efficiency.label),
      efficiencyValues,
    ),
  );
  const judged = valuesOf(
    scores.map((score) => score.code_quality.label),
    codeQualityValues,
  );
  const codeQuality = judged.length > 0 ? mean(judged) : 0.5;
  const coverage = coverageOf(inventory);
  const overall = rounded(0.5 * efficiency + 0.35 * codeQuality + 0.15 * coverage);
  const requests = new Map(sampledOf(inventory).map(({ meta, examples }) => [meta.id, examples.request]));
  const { unreadable, ...totals } = inventory.totals;
  const topFindings = findings.slice(0, 5);
  const unexplained =
    judgement.suggestions === undefined
      ? "Signals alone draft none. Your agent can, or a local --model."
      : "The suggestions file gives no reason.";

  const report: RetroReport = {
    version: 1,
    title: "Session retrospective",
    generated_at: new Date().toISOString(),
    harness: inventory.harness,
    handle: inventory.repo_name,
    labelled_by: judgement.labelledBy,
    stats: {
      sessions_analyzed: scores.length,
      sessions_scanned: inventory.stats.session_records_in_window,
      sessions_considered: inventory.sessions.length,
      skills_found: inventory.stats.skills_found,
      skills_used: inventory.stats.skills_used,
      window_days: inventory.window_days,
    },
    scores: {
      efficiency: rounded(efficiency),
      code_quality: rounded(codeQuality),
      skill_coverage: rounded(coverage),
      overall,
    },
    grade: Object.entries(floors).find(([, floor]) => overall >= floor)?.[0] ?? "F",
    top_findings: topFindings,
    suggestions,
    no_suggestion: topFindings.flatMap((finding) => {
      const reason =
        declined.find((item) => item.finding === finding)?.reason ??
        (suggestions.length === 0 && unexplained);
      return reason ? [{ finding, reason }] : [];
    }),
    proposals: drafts.map(({ proposal }) => proposal),
    session_scores: Object.fromEntries(
      scores.map(({ session_id, efficiency, code_quality }) => [
        session_id,
        { efficiency, code_quality, request: requests.get(session_id) },
      ]),
    ),
    totals: totals.tool_calls > 0 ? totals : undefined,
    warnings: [...(judgement.warnings ?? []), ...warningsOf(inventory, scores, judgement.labelledBy)],
  };
  const files = new Map<string, string>();
  for (const { proposal, text, diff } of drafts) {
    files.set(proposal.proposed, text).set(`${dirname(proposal.proposed)}/SKILL.md.diff`, diff);
  }
  return { status: "ok", report: redactDeep(report), files };
}
