import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Attempt, clip, type Failure, findStackTrace, oneLine, type Skill } from "@skills-coach/core";
import { exists, textOf } from "@skills-coach/skill-files";
import { notFound } from "./output-signs.js";

/** Whatever the input, and even where the script catches the error and prints it. */
const brokenCode =
  /Permission denied|bad interpreter|Exec format error|SyntaxError: (?!.*JSON)|IndentationError|syntax error|NameError|is not defined|UnboundLocalError|No module named|Cannot find module|ImportError|\$'\\r'/;
const caughtBug = /\w+Error\b|has no attribute|unbound variable|Cannot read properties|is not a function/;

/**
 * The trace ends at a line where the skill's own code gives up. A library's files have absolute paths, and a
 * TypeError blames the call.
 */
const ownRaise =
  /File "[^/"][^"]*", line \d+.*\n\s+raise (?!TypeError)[A-Z].*\n(?![\s\S]*File ")|^(?:file:\/\/)?[\w.][\w./-]*:\d+\n.*\bthrow new (?!TypeError)/;

/** Whether the output says that something is wrong with a file of the skill, or with one that should be in its folders. */
function blamesOwnFile({ task }: Attempt, output: string, skill: Skill): boolean {
  const isOwn = (path: string) =>
    path !== task.script && exists(skill, posix.normalize(path).split("/")[0] ?? "");
  const pathsIn = (text: string) => text.match(/\w[\w.-]*\/[\w./-]+\.\w+/g) ?? [];
  const complaints = output.split("\n").filter((line) => notFound.test(line));
  if (complaints.flatMap(pathsIn).some((path) => isOwn(path) && !exists(skill, posix.normalize(path))))
    return true;
  return (
    /\binvalid\b|\bin JSON\b/i.test(output) &&
    output.trim().split("\n").length <= 3 &&
    pathsIn(task.command ?? "").some(isOwn)
  );
}

/** A script that stops by itself has given its verdict, or names what it lacks. Neither shows a fault in it. */
export function orderlyStop(
  attempt: Attempt,
  output: string,
  skill: Skill,
): Pick<Failure, "rootCause" | "fix"> | undefined {
  const { task, rollout } = attempt;
  if (task.origin !== "documented" || brokenCode.test(output)) return undefined;
  const lines = output.split("\n").filter((line) => /\p{L}{2}/u.test(line));
  const last =
    findStackTrace(rollout.stderr) ??
    lines.findLast((line) => /error|fail|not found/i.test(line)) ??
    lines.at(-1);
  const said = clip(oneLine(stripVTControlCharacters(last ?? "nothing")), 200);
  if (task.filled)
    return {
      rootCause: `It did not take the samples that stood in for the user's input: ${said}`,
      fix: "Ship a sample of its input, and name it in a documented command.",
    };
  const isRefused =
    /^usage:|arguments are required|Missing (option|argument)/im.test(rollout.stderr) &&
    task.command?.includes(`${task.script} `);
  // Under `set -e`, whatever is absent ends a shell script without a word.
  const isSilent =
    lines.length === 0 &&
    rollout.outputs.size === 0 &&
    !/^set -\w*e/m.test(textOf(skill.files, task.script ?? ""));
  if (rollout.status !== "finished" || isSilent || isRefused) return undefined;
  const isCrash =
    findStackTrace(rollout.stderr) ||
    caughtBug.test(rollout.stderr) ||
    (lines.length <= 3 && caughtBug.test(output));
  const isOwnChoice = ownRaise.test(rollout.stderr.slice(-8000));
  const lacksUsersFile = /(No such file|ENOENT).*\.home\//.test(output);
  if ((isCrash && !isOwnChoice && !lacksUsersFile) || blamesOwnFile(attempt, output, skill)) return undefined;
  return {
    rootCause: `It stops with exit code ${rollout.exitCode}, which may be its verdict or for want of something here: ${said}`,
    fix: "If that shows a fault, correct the script or the command.",
  };
}
