import { count, type GateResult, type Task, type TaskComparison } from "@skills-coach/core";
import { gainOf, standing } from "./compare.js";

export const isAuthored = ({ origin }: Task) => origin === "author";

/** The gain on the author's cases, where other tasks were run beside them. */
export function authoredGain(rows: readonly TaskComparison[]): number | undefined {
  const own = rows.filter(({ task }) => isAuthored(task));
  return own.length > 0 && own.length < rows.length ? gainOf(own) : undefined;
}

/** The gain that says which arm leads. The author's cases settle that, unless they are level. */
export function leadOf({ tasks, gain }: Pick<GateResult, "tasks" | "gain">): number {
  return authoredGain(tasks) || gain;
}

/** Generated tasks can't give a verdict that the author's cases contradict. */
export function deferToAuthor(result: GateResult, subject: string, margin = 0): GateResult {
  const own = authoredGain(result.tasks);
  if (own === undefined || result.verdict === null) return result;
  const isOverruled = result.verdict === "better" ? own < -margin : result.verdict === "worse" && own > 0;
  if (!isOverruled && (result.verdict !== "inconclusive" || own * result.gain >= 0)) return result;
  const cases = count(result.tasks.filter(({ task }) => isAuthored(task)).length, "sealed case");
  const others = result.tasks.filter(({ task }) => !isAuthored(task));
  return {
    ...result,
    verdict: "inconclusive",
    reason: `${subject} is ${standing(own)} on your ${cases}, but ${standing(gainOf(others))} on ${count(others.length, "generated task")}. Yours count for more; add cases to settle it.`,
  };
}
