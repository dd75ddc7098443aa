import {
  type Attempt,
  clip,
  describeCheck,
  fenced,
  oneLine,
  type ScoredRollout,
  type Task,
} from "@skills-coach/core";
import type { Prompt } from "@skills-coach/models";
import { showTree } from "@skills-coach/skill-files";
import * as z from "zod";
import { hasFailed, rejectedSteps, type Search } from "./search.js";

const instructions = `You improve the instructions of an agent skill, one lesson at a time.

You will see attempts at a task and the checks that they failed. If one attempt passed, find what it did differently. If none did, work out from the checks what the instructions leave unsaid or get wrong.

Then write one lesson: a direct instruction to the agent, of at most two sentences, that would prevent this failure on other tasks too. Say when it applies and exactly what to do. Do not mention this task, its data, its answer or the checks.

If a passage of the instructions is wrong or vague, copy that passage exactly into "replaces", and the lesson will stand in its place. Otherwise "replaces" is null.`;

const libraryInstructions = `Choose the operation: "add" a new lesson, "modify" the one in "ids", "merge" those in "ids" into your text, or "delete" the one in "ids" if it causes the failure.`;

const lessonSchema = z.object({
  diagnosis: z.string().describe("Why the attempts failed, in one sentence."),
  lesson: z.string(),
  replaces: z.string().nullable(),
});

const operationSchema = lessonSchema.extend({
  operation: z.enum(["add", "modify", "merge", "delete"]),
  ids: z.array(z.string()),
});

export type Reflection = z.infer<typeof lessonSchema> & Partial<z.infer<typeof operationSchema>>;

function failedChecks({ results }: ScoredRollout): string[] {
  return results.filter(({ passed }) => !passed).map(({ check }) => describeCheck(check));
}

function showAttempt(rollout: ScoredRollout): string {
  const tools = rollout.transcript
    .filter((step) => step.type === "tool")
    .slice(-8)
    .map(
      ({ tool, input, output }) =>
        `${tool} ${clip(input, 300)}${tool === "load_skill" ? "" : ` -> ${clip(output, 400)}`}`,
    );
  const verdicts = rollout.results
    .filter(({ passed }) => !passed)
    // The evidence of a check on the answer only repeats the answer.
    .map(
      ({ check, evidence }) =>
        `Not met: ${describeCheck(check)}${evidence.startsWith("It reads") && !("path" in check) ? "" : ` (${evidence})`}`,
    );
  return [
    hasFailed(rollout) ? "An attempt that failed:" : "An attempt that passed:",
    tools.length > 0 && fenced(tools.join("\n")),
    showTree(rollout.outputs, 1000),
    fenced(clip(rollout.answer, 1500)),
    ...verdicts,
  ]
    .filter(Boolean)
    .join("\n");
}

export function reflectPrompt(
  search: Search,
  task: Task,
  group: ScoredRollout[],
  others: Attempt[],
): Prompt<Reflection> {
  const { skill, library, steps, settings } = search;
  const list = (heading: string, items: string[]) =>
    items.length > 0 && `${heading}\n- ${items.join("\n- ")}`;
  const rejected = rejectedSteps(steps).slice(-8);
  const distinctFailures = new Map(
    group.filter(hasFailed).map((rollout) => [failedChecks(rollout).join(), rollout]),
  );
  const shown = [
    ...[...distinctFailures.values()].slice(0, 2),
    ...group.filter(({ score }) => score === 1).slice(0, 1),
  ];
  const sections = [
    list(
      "Lessons that the agent already has:",
      library.map(({ id, text }) => `${id}: ${text}`),
    ),
    list(
      "Lessons that were tried and turned down:",
      rejected.map(({ text, reason }) => `${clip(text, 200)} (${reason})`),
    ),
    list(
      "Other tasks that fail, in case the cause is shared:",
      others
        .slice(0, 4)
        .map(
          ({ task, rollout }) =>
            `${clip(oneLine(task.prompt), 160)} Not met: ${failedChecks(rollout).join("; ")}`,
        ),
    ),
    `The task:\n${fenced(clip(task.prompt, 3000))}`,
    showTree(task.files, 1000),
    ...shown.map(showAttempt),
    library.length > 0 && libraryInstructions,
  ];
  const focus =
    settings.focusAreas.length > 0
      ? `\n\nThe author cares most about: ${settings.focusAreas.join(", ")}.`
      : "";
  return {
    name: "lesson",
    system: `${instructions}${focus}\n\nThe skill's instructions:\n${fenced(clip(skill.body, 60_000))}`,
    user: sections.filter(Boolean).join("\n\n"),
    schema: library.length > 0 ? operationSchema : lessonSchema,
    maxTokens: 600,
  };
}
