import { posix } from "node:path";
import { type Check, CoachError, parseInput, shellQuote } from "@skills-coach/core";
import { readFrontmatter } from "@skills-coach/skill-files";
import * as z from "zod";
import { type CaseDraft, type Reader, withFlags } from "../suite.js";

const target = z
  .union([z.enum(["last_message", "trace"]), z.object({ source: z.literal("file"), path: z.string() })])
  .default("last_message");
const common = {
  name: z.string().optional(),
  description: z.string().optional(),
  weight: z.number().optional(),
  arm: z.string().optional(),
};
const toolRef = z.union([z.string(), z.strictObject({ tool: z.string() }).transform(({ tool }) => tool)]);

const graderSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...{ ...common, type: z.literal("regex"), pattern: z.string(), flags: z.string().optional(), target },
    match: z
      .string()
      .regex(/^(contains|not_contains|count:\d+)$/)
      .default("contains"),
  }),
  z.strictObject({
    ...{ ...common, type: z.literal("tool_used"), tool: z.string(), input_match: z.string().optional() },
    ...{ min: z.int().optional(), max: z.int().optional() },
  }),
  z.strictObject({ ...common, type: z.literal("tool_order"), before: toolRef, after: toolRef }),
  z.strictObject({
    ...common,
    type: z.literal("file_exists"),
    path: z.string(),
    exists: z.boolean().default(true),
  }),
  z.strictObject({
    ...common,
    type: z.literal("llm"),
    criteria: z.string(),
    focus: z.union([z.literal("files"), target]),
  }),
]);

const limits = { max_turns: z.int().optional(), timeout_seconds: z.number().optional() };
const execution = z.object({
  ...limits,
  prompt: z.string().optional(),
  append_system_prompt: z.unknown().optional(),
  env: z.unknown().optional(),
});
const caseSchema = execution.extend({
  name: z.string().optional(),
  execution: execution.optional(),
  context: z
    .object({
      scaffold_script: z.string().optional(),
      history_file: z.unknown().optional(),
      add_dirs: z.unknown().optional(),
    })
    .optional(),
  graders: z.array(z.record(z.string(), z.unknown())).default([]),
});

function toCheck(grader: z.infer<typeof graderSchema>): Check {
  switch (grader.type) {
    case "regex": {
      const { target, match } = grader;
      const place =
        typeof target === "object"
          ? { path: target.path }
          : { stream: target === "trace" ? ("transcript" as const) : undefined };
      const pattern = { ...place, ...withFlags(grader.pattern, grader.flags) };
      if (match === "not_contains") return { type: "not_matches", ...pattern };
      return {
        type: "matches",
        ...pattern,
        count: match === "contains" ? undefined : Number(match.slice("count:".length)),
      };
    }
    case "tool_used": {
      const { tool, input_match: input_pattern, max, min = max === 0 ? 0 : 1 } = grader;
      // Other agents have no Skill tool, and load a skill by reading it.
      if (tool === "Skill" && min === 1 && max === undefined) return { type: "skill_loaded" };
      return { type: "tool_called", tool, input_pattern, min, max };
    }
    case "tool_order":
      return { type: "tool_order", tools: [grader.before, grader.after] };
    case "file_exists":
      return { type: grader.exists ? "file_exists" : "file_absent", path: grader.path };
    case "llm":
      return {
        type: "judge",
        criterion:
          (typeof grader.focus === "object" ? `About the file ${grader.focus.path}: ` : "") + grader.criteria,
      };
  }
}

function readMarkdown(reader: Reader, file: string): { fields: Record<string, unknown>; body: string } {
  const text = reader.text(file, file)?.trimStart() ?? "";
  const { fields, error, placement, end } = readFrontmatter(text);
  if (error) throw new CoachError("input", `${reader.where(file)}, line ${error.line}: ${error.message}.`);
  return placement === "first" ? { fields, body: text.slice(end).trim() } : { fields: {}, body: text.trim() };
}

function addGrader(draft: CaseDraft, fields: Record<string, unknown>): void {
  const [name, type] = [fields.name, fields.type].map((field) => (typeof field === "string" ? field : ""));
  const grader = draft.settings(graderSchema, fields, `${name} of type ${type || "unknown"}`.trim());
  if (grader) draft.check({ ...toCheck(grader), weight: grader.weight });
}

/** A folder with case.yaml, prompt.md or both, as `claude plugin eval` reads it. */
export function readPluginCase(reader: Reader, dir: string): void {
  const [yamlFile, promptFile] = [posix.join(dir, "case.yaml"), posix.join(dir, "prompt.md")];
  const file = reader.tree.has(promptFile) ? promptFile : yamlFile;
  const { fields, body } = readMarkdown(reader, promptFile);
  const fromYaml = parseInput(caseSchema, reader.data(yamlFile) ?? {}, reader.where(yamlFile));
  const settings = {
    ...fromYaml,
    ...fromYaml.execution,
    ...parseInput(execution, fields, reader.where(promptFile)),
  };
  const draft = reader.startCase(
    file,
    settings.name ?? posix.basename(reader.where(dir)),
    body || (settings.prompt ?? ""),
  );
  Object.assign(draft.task, { maxTurns: settings.max_turns, timeoutSeconds: settings.timeout_seconds });
  reader.suite.formats.push({ file, format: "claude plugin eval" });

  const { scaffold_script: scaffold, history_file, add_dirs } = settings.context ?? {};
  for (const [key, value] of Object.entries({
    history_file,
    add_dirs,
    env: settings.env,
    append_system_prompt: settings.append_system_prompt,
  })) {
    if (value !== undefined) draft.refuse(`its setting ${key} can't be honoured`);
  }
  const script = scaffold && reader.text(posix.join(dir, scaffold), file);
  if (script) draft.task.setup = [`bash -c ${shellQuote(script)}`];
  else if (scaffold) draft.lacks(scaffold);

  for (const grader of settings.graders) addGrader(draft, grader);
  for (const path of reader.tree.keys()) {
    if (posix.dirname(path) !== posix.join(dir, "graders") || !path.endsWith(".md")) continue;
    const { fields: given, body: criteria } = readMarkdown(reader, path);
    if (!given.type)
      reader.suite.notices.push(
        `${reader.where(path)} has no type, so it is read as a rubric for the judge.`,
      );
    const { type = "llm" } = given;
    addGrader(draft, {
      name: posix.basename(path, ".md"),
      ...(type === "llm" ? { criteria } : {}),
      ...given,
      type,
    });
  }
}
