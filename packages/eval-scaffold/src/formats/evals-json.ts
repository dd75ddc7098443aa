import { posix } from "node:path";
import { checkSchema, parseInput, taskKinds, taskNeedsSchema } from "@skills-coach/core";
import * as z from "zod";
import type { Reader } from "../suite.js";

const sentence = z.union([
  z.string(),
  z.object({ text: z.string() }).transform(({ text }) => text),
  z.object({ description: z.string() }).transform(({ description }) => description),
]);
const sentences = z.union([z.array(sentence), z.string().transform((text) => [text])]).default([]);
const { maxTurns, timeoutSeconds, ...needs } = taskNeedsSchema.shape;

/** skill-creator's case, with `checks` and the task's needs added. Its sentences go to the judge. */
const caseSchema = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  name: z.string().optional(),
  kind: z.enum(taskKinds).default("standard"),
  prompt: z.string(),
  files: z
    .array(z.union([z.string(), z.strictObject({ path: z.string(), content: z.string() })]))
    .default([]),
  checks: z.array(checkSchema).default([]),
  expectations: sentences,
  assertions: sentences,
  expected_behavior: sentences,
  expected_artifacts: sentences,
  expected_output: z.string().optional(),
  ...needs,
  max_turns: maxTurns,
  timeout_seconds: timeoutSeconds,
});

export const evalsFileSchema = z.object({ skill_name: z.string().optional(), evals: z.array(caseSchema) });

export function readEvalsJson(reader: Reader, file: string, data: unknown): void {
  const { evals } = parseInput(
    evalsFileSchema,
    Array.isArray(data) ? { evals: data } : data,
    reader.where(file),
  );
  for (const [index, item] of evals.entries()) {
    // The prompt has to name the files by where they are in the workspace.
    const draft = reader.startCase(
      file,
      String(item.id ?? index + 1),
      item.prompt.replaceAll("evals/files/", ""),
      item.name,
    );
    const {
      kind,
      setup,
      replies,
      tools,
      requires,
      max_turns: maxTurns,
      timeout_seconds: timeoutSeconds,
    } = item;
    Object.assign(draft.task, { kind, setup, replies, tools, requires, maxTurns, timeoutSeconds });

    const criteria = [
      ...item.expectations,
      ...item.assertions,
      ...item.expected_behavior,
      ...item.expected_artifacts,
    ];
    if (criteria.length + item.checks.length === 0 && item.expected_output) {
      criteria.push(`The result fits this description: ${item.expected_output}`);
    }
    draft.task.checks.push(...item.checks);
    for (const criterion of criteria) draft.check({ type: "judge", criterion });
    for (const check of item.checks) {
      const scripts = check.type === "script" ? (check.command.match(/evals\/[\w./-]+/g) ?? []) : [];
      for (const path of scripts) if (!draft.forChecks(path)) draft.lacks(path);
    }
    for (const input of item.files) {
      if (typeof input !== "string") draft.write(input.path, input.content);
      else draft.copy(input, /^(?:\.\/)?(?:evals\/)?files\/(.*)/.exec(input)?.[1] ?? posix.basename(input));
    }
  }
}
