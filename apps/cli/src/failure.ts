import { isCoachError, messageOf } from "@skills-coach/core";
import { printJson, say } from "./terminal.js";

const isDiskFull = (error: unknown) => ["ENOSPC", "EDQUOT"].includes(Object(error).code);

function exitCodeOf(error: unknown): number {
  if (error instanceof Error && error.name === "AbortError") return 130;
  if (isCoachError(error)) return error.kind === "input" ? 3 : 5;
  // A path that can't be read or written is the user's to fix.
  return error instanceof Error && "syscall" in error && !isDiskFull(error) ? 3 : 5;
}

/** Prints what went wrong, and gives the exit code. */
export function reportFailure(error: unknown): number {
  const exitCode = exitCodeOf(error);
  const cause = isDiskFull(error)
    ? `The disk is full (${messageOf(error)}). Make room on it.`
    : messageOf(error);
  const message = exitCode === 130 ? "Interrupted. The skill is untouched." : cause;
  say(`error: ${message}`);
  if (process.env.SKILLS_COACH_DEBUG) console.error(error);
  if (/ (--json|--output[ =]json)( |$)/.test(process.argv.join(" "))) printJson({ error: message, exitCode });
  return exitCode;
}
