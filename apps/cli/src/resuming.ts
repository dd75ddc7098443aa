import { hidePassword, shellQuote } from "@skills-coach/core";
import { reportFailure } from "./failure.js";
import { say } from "./terminal.js";

/** Started with `npm start`, the command is not on the PATH. */
export function asTyped(command: string): string {
  const fromCheckout = process.env.npm_package_name === "skills-coach-monorepo";
  return fromCheckout ? command.replace(/^skills-coach/, "npm start --") : command;
}

function resumeCommand(runId: string): string {
  const given = process.argv.slice(2);
  const isResume = (word = "", index: number) =>
    /^--resume(=|$)/.test(word) || (given[index - 1] === "--resume" && !word.startsWith("-"));
  const words = given.filter((word, index) => !isResume(word, index)).map(hidePassword);
  return asTyped(["skills-coach", ...words, "--resume", runId].map(shellQuote).join(" "));
}

/** Runs a command that says whether its run is unfinished. If it is, or the command fails in it, says how to go on. */
export async function offeringResume(work: (onRun: (id: string) => void) => Promise<boolean>): Promise<void> {
  let runId: string | undefined;
  let isUnfinished = true;
  try {
    isUnfinished = await work((id) => (runId = id));
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
  if (runId && isUnfinished) say(`What was finished is saved. To go on:\n    ${resumeCommand(runId)}`);
}
