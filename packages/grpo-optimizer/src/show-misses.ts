import {
  clip,
  type Domain,
  describeCheck,
  fenced,
  groupBy,
  oneLine,
  type ScoredRollout,
} from "@skills-coach/core";
import { showTree } from "@skills-coach/skill-files";
import type { Miss } from "./evidence.js";
import type { Search } from "./search.js";

const shownInFull = 5;

function showWork({ transcript, outputs, answer }: ScoredRollout): string {
  const tools = transcript
    .filter((step) => step.type === "tool")
    .slice(-8)
    .map(
      ({ tool, input, output }) =>
        `${tool} ${clip(input, 300)}${tool === "load_skill" ? "" : ` -> ${clip(output, 400)}`}`,
    );
  return [tools.length > 0 && fenced(tools.join("\n")), showTree(outputs, 1000), fenced(clip(answer, 1200))]
    .filter(Boolean)
    .join("\n");
}

function showMiss({ result: { check, evidence } }: Miss, number: number, withWork: boolean): string {
  // The evidence of a check on the answer only repeats the answer.
  const repeats = withWork && evidence.startsWith("It reads") && !("path" in check && check.path);
  return oneLine(`F${number}. Required, but not so: ${describeCheck(check)} ${repeats ? "" : evidence}`);
}

/** The failures, numbered from 1 and grouped by task: the first few tasks with the work, the rest in brief. */
export function showMisses(
  misses: readonly Miss[],
  contrast: (miss: Miss) => ScoredRollout | undefined,
): string {
  const blocks = [...groupBy(misses, ({ task }) => task)].map(([task, group], position) => {
    const [first] = group;
    const inFull = first !== undefined && position < shownInFull;
    const lines = group.map((miss) => showMiss(miss, misses.indexOf(miss) + 1, inFull));
    if (!inFull) return [`## Task\n${clip(oneLine(task.prompt), 160)}`, ...lines].join("\n");
    const passing = contrast(first);
    const parts = [
      `## Task\n${fenced(clip(task.prompt, 2000))}`,
      showTree(task.files, 800),
      `The attempt:\n${showWork(first.rollout)}`,
      ...lines,
    ];
    return [...parts, passing && `Another attempt, which did meet it:\n${showWork(passing)}`]
      .filter(Boolean)
      .join("\n");
  });
  return blocks.join("\n\n");
}

/** A domain's own experiences: its lessons, and those that were turned down. */
export function showExperiences(search: Search, domain: Domain): string {
  const list = (title: string, items: string[]) =>
    items.length > 0 ? `${title}\n- ${items.join("\n- ")}\n\n` : "";
  const kept = search.library.filter((lesson) => lesson.domain === domain);
  const rejected = search.rejected().filter((step) => step.domain === domain);
  return (
    list(
      "Lessons that are in force already:",
      kept.map(({ id, text }) => `${id}: ${oneLine(text)}`),
    ) +
    list(
      "Lessons that were tried and turned down:",
      rejected.slice(-6).map(({ text, reason }) => `${clip(oneLine(text), 200)} (${reason})`),
    )
  );
}
