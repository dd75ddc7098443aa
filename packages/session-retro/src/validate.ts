import type { Inventory, Ruling, Suggestion } from "@skills-coach/core";
import * as z from "zod";
import { type SessionScore, sampledOf } from "./labels.js";
import { codeQualityValues, efficiencyValues } from "./rubrics.js";

// These read whatever they are given, so that the gate can name every fault at once.
const text = z.string().trim().catch("");
const listOf = <T extends z.ZodType>(item: T) => z.array(item).nullable().catch(null);
const loose = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {}),
    z.object(shape),
  );

const ruling = z.object({ label: text, reason: text }).nullable().catch(null);
const scoresSchema = loose({
  top_findings: listOf(text),
  sessions: listOf(loose({ session_id: text, efficiency: ruling, code_quality: ruling })),
});
const suggestionsSchema = loose({
  suggestions: listOf(
    loose({
      skill: text,
      change: text,
      evidence: text,
      sessions: listOf(text),
      proposed_path: text,
      diff: z.string().catch(""),
    }),
  ),
  no_suggestion: listOf(loose({ finding: z.union([z.int(), text]), reason: text })),
});

const shortestReason = 20;

function faultOf(ruling: Ruling | null, labels: object): string | undefined {
  if (!ruling) return "is missing";
  if (!Object.hasOwn(labels, ruling.label)) {
    return `has the label "${ruling.label}". Use one of ${Object.keys(labels).join(", ")}`;
  }
  if (ruling.reason.length < shortestReason) {
    return `needs a reason of ${shortestReason} characters or more that cites the transcript`;
  }
}

/** Every sampled session, and no other, has a label from each rubric and a reason for it. */
export function validateScores(inventory: Inventory, data: unknown) {
  const { sessions: entries, top_findings } = scoresSchema.parse(data);
  const sampled = new Map(sampledOf(inventory).map((session) => [session.meta.id, session]));
  const errors: string[] = [];
  const scores: SessionScore[] = [];
  const seen = new Set<string>();
  for (const [index, { session_id: id, efficiency, code_quality }] of (entries ?? []).entries()) {
    const session = sampled.get(id);
    if (!id) errors.push(`Score ${index + 1} has no session_id.`);
    else if (!session) errors.push(`${id} is scored, but is not a sampled session.`);
    else if (seen.has(id)) errors.push(`${id} is scored twice.`);
    else {
      const faults = {
        efficiency: faultOf(efficiency, efficiencyValues),
        code_quality: faultOf(code_quality, codeQualityValues),
      };
      for (const [rubric, fault] of Object.entries(faults))
        if (fault) errors.push(`${id}: ${rubric} ${fault}.`);
      if (efficiency && code_quality)
        scores.push({ session_id: id, harness: session.harness, efficiency, code_quality });
    }
    seen.add(id);
  }
  if (!entries) errors.push('The scores file has no "sessions" list.');
  else
    for (const id of sampled.keys()) if (!seen.has(id)) errors.push(`${id} was sampled, but has no score.`);
  const findings = (top_findings ?? []).filter(Boolean);
  if (findings.length === 0) errors.push("top_findings needs at least one finding.");
  return { errors, scores, findings };
}

/** Every suggestion is complete, and cites scored sessions. */
export function validateSuggestions(inventory: Inventory, data: unknown, findings: readonly string[]) {
  const { suggestions: entries, no_suggestion } = suggestionsSchema.parse(data);
  const sampled = new Set(sampledOf(inventory).map(({ meta }) => meta.id));
  const errors = entries ? [] : ['The suggestions file has no "suggestions" list.'];
  const suggestions: Suggestion[] = [];
  for (const [index, entry] of (entries ?? []).entries()) {
    const sessions = entry.sessions ?? [];
    const faults = [
      ...(["skill", "change", "evidence", "diff"] as const)
        .filter((name) => !entry[name].trim())
        .map((name) => `has no ${name}`),
      ...(sessions.length === 0 ? ["cites no session"] : []),
      ...sessions.filter((id) => !sampled.has(id)).map((id) => `cites ${id}, which is not a sampled session`),
    ];
    errors.push(...faults.map((fault) => `Suggestion ${index + 1} (${entry.skill || "no skill"}) ${fault}.`));
    if (faults.length === 0)
      suggestions.push({ ...entry, sessions, proposed_path: entry.proposed_path || undefined });
  }
  const declined = (no_suggestion ?? []).map(({ finding, reason }) => ({
    finding: typeof finding === "number" ? (findings[finding - 1] ?? "") : finding,
    reason,
  }));
  for (const [index, { finding, reason }] of declined.entries()) {
    if (!findings.includes(finding) || !reason) {
      errors.push(
        `no_suggestion ${index + 1} needs a reason, and the text or number of one of top_findings.`,
      );
    }
  }
  return { errors, suggestions, declined };
}
