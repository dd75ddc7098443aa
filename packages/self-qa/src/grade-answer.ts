import {
  type CatalogTask,
  clip,
  type Grade,
  type GradedAnswer,
  isCoachError,
  messageOf,
  oneLine,
  type Rollout,
  type StageContext,
} from "@skills-coach/core";
import { showTree } from "@skills-coach/skill-files";
import { withoutDictation } from "./dictation.js";
import type { Judge } from "./judge.js";

export interface GradingDependencies extends StageContext {
  judge: Judge;
  /** Takes secrets out of text before it is sent, shortened or kept. */
  mask(text: string): string;
}

const unfinished: Partial<Record<Rollout["status"], string>> = {
  timeout: "timeout",
  out_of_turns: "out of turns",
  flooded: "too much output",
};

/** `fatal` is a failure of the judge that would only repeat, such as a refused key. */
export async function gradeAnswer(
  task: CatalogTask,
  rollout: Rollout,
  { judge, mask, signal }: GradingDependencies,
): Promise<{ answer: Omit<GradedAnswer, "round" | "skill">; fatal?: unknown }> {
  // A report is as likely to be written to a file as into the answer.
  const work = mask([rollout.answer, showTree(rollout.outputs, 20_000)].filter(Boolean).join("\n\n"));
  const shown = withoutDictation(work);
  const limit = unfinished[rollout.status];
  const short = (text: string, length: number) => clip(oneLine(mask(text)), length);
  const answerOf = ({ score, feedback, suggestion }: Grade) => ({
    score,
    feedback: short(feedback, 1000),
    suggestion: suggestion && short(suggestion, 120),
    snippet: short(work, 300),
    unfinished: limit !== undefined,
    addressedJudge: shown !== work,
  });
  const unscored = (feedback: string) => answerOf({ score: null, feedback, suggestion: null });

  if (limit) return { answer: answerOf({ score: 0, feedback: limit, suggestion: null }) };
  if (rollout.status === "error") return { answer: unscored(`agent error: ${rollout.error}`) };
  try {
    return { answer: answerOf(await judge(task, shown)) };
  } catch (error) {
    signal?.throwIfAborted();
    const fatal = isCoachError(error, "outage") ? undefined : error;
    return { answer: unscored(`judge error: ${messageOf(error)}`), fatal };
  }
}
