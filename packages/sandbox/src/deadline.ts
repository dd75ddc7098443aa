import { createContext, Script } from "node:vm";
import { CoachError, clip } from "@skills-coach/core";

const deadlineSeconds = 2;
/** A pattern that keeps running out of time would otherwise cost that long in each of thousands of rollouts. */
const mostOverruns = 3;

const overruns = new Map<string, number>();
let context: object | undefined;
const invoke = new Script("work()");

/**
 * Runs `work`, which matches a pattern that a person or a model wrote. One that backtracks without end is
 * stopped, with an `input` error that names it.
 */
export function withDeadline<T>(pattern: string, work: () => T): T {
  const earlier = overruns.get(pattern) ?? 0;
  try {
    context ??= createContext({});
    // A pattern under suspicion still gets long enough for the texts on which it does not backtrack.
    const timeout = earlier < mostOverruns ? deadlineSeconds * 1000 : 50;
    return invoke.runInContext(Object.assign(context, { work }), { timeout });
  } catch (error) {
    if (Object(error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    overruns.set(pattern, earlier + 1);
    throw new CoachError(
      "input",
      `The pattern ${clip(pattern, 120)} was stopped: matching may take ${deadlineSeconds} s at most. Remove repeats within repeats, such as (a+)+.`,
    );
  }
}
