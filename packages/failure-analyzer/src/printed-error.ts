import { type Attempt, findStackTrace } from "@skills-coach/core";
import { noNetwork } from "./output-signs.js";

const errorLine =
  /^\W{0,6}(?:error|fatal|failed)\b(?!\W+0\b)|^\s*(?:❌|✗)|"(?:error": ?["{]|(?:success|ok)": ?false|status": ?"(?:error|failed))|错误|失败/i;
const lacking =
  /\b(?:file|directory|folder|path)\b.{0,80}\b(?:not found|does not exist)|No such file|not (?:installed|set|configured)/i;
/** In a longer output, an error may be one of the script's findings. */
const shortOutput = 12;

/** The line in which a command that exits with 0 says that it could not do its work. */
export function printedError({ task, rollout }: Attempt): string | undefined {
  if (task.origin === "probe" || /(^| )(-h|(--)?help)( |$)/.test(task.command ?? "")) return undefined;
  const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());
  const lines = linesOf(`${rollout.answer}\n${rollout.stderr}`);
  if (/^\W*usage:/i.test(lines[0] ?? "")) return lines[0];
  const suspect = lines.length <= shortOutput ? lines : linesOf(rollout.stderr);
  return (
    lines.find((line) => noNetwork.test(line)) ??
    findStackTrace(rollout.stderr) ??
    suspect.find((line) => errorLine.test(line) || lacking.test(line))
  );
}
