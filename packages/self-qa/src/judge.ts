import { type CatalogTask, CoachError, type Grade, type Model } from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { judgePrompt } from "./judge-prompt.js";

/** Rejects with a `CoachError`: an `outage` costs one grade, and any other kind ends the run. */
export type Judge = (task: CatalogTask, work: string) => Promise<Grade>;

export function modelJudge(model: Model, options: { threshold: number; signal?: AbortSignal }): Judge {
  const { threshold, signal } = options;
  return async (task, work) => {
    const reply = await ask(model, judgePrompt(task, work, threshold), { temperature: 0.1, signal });
    if (!reply) throw new CoachError("outage", "twice, the reply was not JSON with a score from 0 to 100");
    const suggestion = reply.skillSuggestion?.trim() ?? "";
    const isNone = /^(|null|none|n\/a)$/i.test(suggestion) || reply.score >= threshold;
    return { score: reply.score, feedback: reply.feedback, suggestion: isNone ? null : suggestion };
  };
}
