import { type Arm, clip, count, digits, type GateResult, mean, oneLine } from "@skills-coach/core";
import { differenceOf } from "./compare.js";

const markedGrowth = { times: 1.5, characters: 100 };
const mostNamed = 3;

/** A judge may favour a long answer, and every answer is paid for. */
function growth({ tasks }: GateResult): string | undefined {
  const lengthOf = (arm: Arm) =>
    mean(
      tasks.flatMap((row) => row[arm].flatMap(({ score, answer }) => (score === null ? [] : answer.length))),
    );
  const before = Math.round(lengthOf("baseline"));
  const after = Math.round(lengthOf("candidate"));
  if (after < before * markedGrowth.times || after < before + markedGrowth.characters) return undefined;
  return `Answers grew from ${digits(before)} to ${digits(after)} characters on average.`;
}

function losses({ tasks }: GateResult): string | undefined {
  const lower = tasks
    .filter((row) => differenceOf(row) < 0)
    .sort((a, b) => differenceOf(a) - differenceOf(b));
  if (lower.length === 0) return undefined;
  const named = lower.slice(0, mostNamed).map(({ task }) => `${task.id} (${clip(oneLine(task.title), 50)})`);
  const rest = lower.length > mostNamed ? ` and ${lower.length - mostNamed} more` : "";
  return `${count(lower.length, "task")} scored lower, which can be chance: ${named.join(", ")}${rest}.`;
}

/** What a reader should know beside the gate's verdict. */
export function caveats(gate: GateResult): string[] {
  return [growth(gate), losses(gate)].filter((sentence) => sentence !== undefined);
}

/** Of all runs with one true gain, the lucky ones pass more often, and sooner. */
export function selectionWarning({ gainInterval: [low] }: GateResult): string {
  const least = Math.round(low * 100);
  const bound = least > 0 && least < 100 ? `; the true one may be as low as ${count(least, "point")}` : "";
  return `A gain that passes a test tends to run high${bound}.`;
}
