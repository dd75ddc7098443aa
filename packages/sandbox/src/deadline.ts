import { createContext, Script } from "node:vm";
import { CoachError, clip } from "@skills-coach/core";

const deadlineSeconds = 2;
/** A pattern that ran out of time would otherwise cost that long in each of thousands of rollouts. */
const laterDeadlineMs = 100;

const suspects = new Set<string>();
let context: object | undefined;
const invoke = new Script("work()");

/**
 * Runs `work`, which matches a pattern that a person or a model wrote. One that backtracks without end is
 * stopped, with an `input` error that names it.
 */
export function withDeadline<T>(pattern: string, work: () => T): T {
  try {
    context ??= createContext({});
    const timeout = suspects.has(pattern) ? laterDeadlineMs : deadlineSeconds * 1000;
    return invoke.runInContext(Object.assign(context, { work }), { timeout });
  } catch (error) {
    if (Object(error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    suspects.add(pattern);
    throw new CoachError(
      "input",
      `The pattern ${clip(pattern, 120)} was stopped: matching may take ${deadlineSeconds} s at most. Remove repeats within repeats, such as (a+)+.`,
    );
  }
}
