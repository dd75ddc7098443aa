import { readFileSync } from "node:fs";
import {
  clip,
  count,
  type Inventory,
  type InventorySession,
  type Model,
  type StageContext,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { type Finding, findingsOf } from "./findings.js";
import { judgePrompt } from "./judge-prompt.js";
import { type Scores, type SessionScore, sampledOf, scoreFromSignals } from "./labels.js";

export const transcriptOf = ({ transcript_path = "" }: InventorySession) =>
  readFileSync(transcript_path, "utf8");

/** Has a model label each sampled session. Where it gives no usable answer, the signals do, with a warning. */
export async function labelWithModel(
  inventory: Inventory,
  { model, signal, onEvent }: { model: Model } & StageContext,
): Promise<{ scores: Scores; findings: Finding[]; warnings: string[] }> {
  const sampled = sampledOf(inventory);
  const sessions: SessionScore[] = [];
  const warnings: string[] = [];
  onEvent?.({ type: "stage", title: `Labelling ${count(sampled.length, "session")}` });
  onEvent?.({ type: "progress", remaining: sampled.length });
  for (const session of sampled) {
    const counted = scoreFromSignals(session);
    const transcript = transcriptOf(session);
    const labels = await ask(model, judgePrompt(transcript), { temperature: 0, signal });
    if (!labels)
      warnings.push(
        `${model.id} gave no usable labels for ${session.meta.id}, so its labels come from the signals.`,
      );
    // A small model will approve code that was never written.
    const code_quality = labels && session.stats.has_code_edits ? labels.code_quality : counted.code_quality;
    sessions.push({ ...counted, ...labels, code_quality });
    onEvent?.({ type: "step" });
  }
  const blocked = sampled.filter((_, index) => sessions[index]?.code_quality.label === "block");
  const flaw = sessions.find(({ code_quality }) => code_quality.label === "block")?.code_quality.reason;
  const flawed = flaw && {
    text: `The code of ${count(blocked.length, "session")} would not be merged. One reason: ${clip(flaw, 300)}`,
    sessions: blocked,
  };
  const findings = [...(flawed ? [flawed] : []), ...findingsOf(inventory)].slice(0, 5);
  return { scores: { top_findings: findings.map(({ text }) => text), sessions }, findings, warnings };
}
