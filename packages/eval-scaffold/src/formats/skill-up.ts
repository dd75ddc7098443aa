import { posix } from "node:path";
import { type Check, escapeRegExp, parseInput, shellQuote } from "@skills-coach/core";
import * as z from "zod";
import type { CaseDraft, Reader } from "../suite.js";

const texts = z.array(z.string()).default([]);
const limits = z.object({ timeout_seconds: z.number().optional(), max_turns: z.int().optional() }).optional();
const judge = z.looseObject({ type: z.string() });
const judges = { judge: judge.optional(), judges: z.array(judge).optional() };

const suiteSchema = z.object({
  ...judges,
  cases: z.object({ files: z.array(z.string()), defaults: limits }),
  mcp: z.object({ servers: z.array(z.unknown()).default([]) }).optional(),
  environment: z.object({ setup_steps: z.array(z.unknown()).default([]) }).optional(),
});
const caseSchema = z.object({
  ...judges,
  id: z.string().optional(),
  title: z.string().optional(),
  input: z.object({ prompt: z.string().optional(), turns: z.unknown().optional() }),
  context: z.unknown().default({}),
  constraints: limits,
  expect: z.unknown().default({}),
});

const contextSchema = z.strictObject({
  repo_fixture: z.string().optional(),
  files: z.record(z.string(), z.string()).default({}),
  git: z
    .strictObject({
      init: z.boolean().optional(),
      checkout: z.string().optional(),
      apply_diff: z.string().optional(),
    })
    .optional(),
});

// An exit code of 0 needs no check of its own: a rollout that does not finish fails every check.
const exitCode = z.literal(0).optional();
const expectSchema = z.strictObject({
  must_contain: texts,
  must_not_contain: texts,
  files_exist: texts,
  files_not_exist: texts,
  exit_code: exitCode,
});
const ruleSchema = z.strictObject({
  output_contains: z.strictObject({ all: texts, any: texts, not: texts }).optional(),
  tool_called: z
    .strictObject({ name: z.string(), args: z.record(z.string(), z.json()).default({}) })
    .optional(),
  exit_code: exitCode,
});
const judgeSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("script"), script_path: z.string() }),
  z.object({ type: z.literal("agent_judge"), criteria: z.array(z.string()) }),
  z.object({
    type: z.literal("rule_based"),
    success: z.array(ruleSchema).default([]),
    failure: z
      .array(z.strictObject({ output_contains: z.strictObject({ any: z.array(z.string()) }) }))
      .default([]),
  }),
]);

const phrases = (type: "contains" | "not_contains", values: string[] = []) =>
  values.map((value): Check => ({ type, value }));

function ruleChecks({ output_contains: output, tool_called: call }: z.infer<typeof ruleSchema>): Check[] {
  const checks = [...phrases("contains", output?.all), ...phrases("not_contains", output?.not)];
  if (output?.any.length) checks.push({ type: "matches", pattern: output.any.map(escapeRegExp).join("|") });
  if (!call) return checks;
  const args = Object.entries(call.args).map(
    ([key, value]) => `(?=[^]*"${escapeRegExp(key)}":\\s*${escapeRegExp(JSON.stringify(value))})`,
  );
  return [...checks, { type: "tool_called", tool: call.name, input_pattern: `^${args.join("")}` }];
}

function addJudge(draft: CaseDraft, given: { type: string }): void {
  const settings = draft.settings(judgeSchema, given, given.type);
  if (settings?.type === "agent_judge")
    draft.check(...settings.criteria.map((criterion): Check => ({ type: "judge", criterion })));
  if (settings?.type === "rule_based") {
    draft.check(
      ...settings.success.flatMap(ruleChecks),
      ...settings.failure.flatMap((rule) => phrases("not_contains", rule.output_contains.any)),
    );
  }
  if (settings?.type !== "script") return;
  const script = shellQuote(`./${settings.script_path}`);
  if (!draft.forChecks(settings.script_path)) draft.lacks(settings.script_path);
  draft.check({
    type: "script",
    command: `chmod +x ${script} && EVAL_FINAL_MESSAGE="$(cat "$ANSWER_FILE")" EVAL_EXIT_CODE=0 ${script}`,
  });
}

function addContext(reader: Reader, draft: CaseDraft, file: string, given: unknown): void {
  const { repo_fixture: fixture, files = {}, git } = draft.settings(contextSchema, given, "context") ?? {};
  if (fixture) draft.copy(fixture, ".");
  for (const [path, content] of Object.entries(files)) draft.write(path, content);
  if (!git) return;
  const commit =
    "git add -A . ':!.agents' ':!.claude' ':!skills' && git -c user.name=eval -c user.email=eval@localhost commit -q --allow-empty -m Start";
  draft.task.setup = [`git init -q -b ${shellQuote(git.checkout ?? "main")} && ${commit}`];
  const diff = git.apply_diff && reader.text(git.apply_diff, file);
  if (diff) draft.task.setup.push(`printf %s ${shellQuote(diff)} | git apply`);
  else if (git.apply_diff) draft.lacks(git.apply_diff);
}

export function readSkillUp(reader: Reader, file: string, data: unknown): void {
  const suite = parseInput(suiteSchema, data, reader.where(file));
  for (const written of suite.cases.files) {
    const path = [written, written.replace(/^evals\//, "")]
      .map((form) => posix.normalize(form))
      .find((form) => reader.tree.has(form));
    if (!path) {
      reader.suite.unread.push({ file, reason: `the case file ${written} is missing` });
      continue;
    }
    reader.used.add(path);
    const item = parseInput(caseSchema, reader.data(path), reader.where(path));
    const draft = reader.startCase(
      path,
      item.id ?? posix.parse(path).name,
      item.input.prompt ?? "Several turns",
      item.title,
    );
    const { max_turns: maxTurns, timeout_seconds: timeoutSeconds } = {
      ...suite.cases.defaults,
      ...item.constraints,
    };
    Object.assign(draft.task, { maxTurns, timeoutSeconds });
    if (item.input.turns) draft.refuse("input.turns can't be honoured");
    if (suite.mcp?.servers.length) draft.refuse("it needs real MCP servers");
    if (suite.environment?.setup_steps.length) draft.refuse("environment.setup_steps can't be honoured");
    addContext(reader, draft, path, item.context);

    const expected = draft.settings(expectSchema, item.expect, "expect");
    draft.check(
      ...phrases("contains", expected?.must_contain),
      ...phrases("not_contains", expected?.must_not_contain),
    );
    for (const target of expected?.files_exist ?? []) draft.check({ type: "file_exists", path: target });
    for (const target of expected?.files_not_exist ?? []) draft.check({ type: "file_absent", path: target });
    const owner = item.judge || item.judges ? item : suite;
    for (const given of owner.judges ?? (owner.judge ? [owner.judge] : [])) addJudge(draft, given);
  }
}
