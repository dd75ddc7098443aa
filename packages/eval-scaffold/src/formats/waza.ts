import { posix } from "node:path";
import { type Check, escapeRegExp, parseInput, shellQuote } from "@skills-coach/core";
import { withDeadline } from "@skills-coach/sandbox";
import picomatch from "picomatch";
import * as z from "zod";
import { type CaseDraft, type Reader, withFlags } from "../suite.js";

const texts = z.array(z.string()).default([]);
const amount = z.number().optional();
const graders = z
  .array(
    z.looseObject({
      type: z.string(),
      name: z.string().default(""),
      weight: amount,
      config: z.looseObject({}).optional(),
    }),
  )
  .default([]);
const suiteSchema = z.object({
  tasks: z.array(z.string().max(1000)),
  graders,
  config: z.object({ timeout_seconds: amount }).optional(),
});
const taskSchema = z.object({
  id: z.string().optional(),
  name: z.string().optional(),
  enabled: z.boolean().default(true),
  timeout_seconds: amount,
  context_dir: z.string().default("fixtures"),
  inputs: z.object({
    prompt: z.string(),
    files: z.array(z.object({ path: z.string(), content: z.string().optional() })).default([]),
  }),
  expected: z.unknown().default({}),
  graders,
});

function rule<T>(schema: z.ZodType<T>, toChecks: (config: T) => Check[]) {
  return (draft: CaseDraft, config: unknown, name: string): Check[] => {
    const settings = draft.settings(schema, config, name);
    return settings ? toChecks(settings) : [];
  };
}

const phrases = (type: "contains" | "not_contains", values: string[], ignore_case: boolean) =>
  values.map((value): Check => ({ type, value, ignore_case }));
const patterns = (type: "matches" | "not_matches", values: string[], path?: string) =>
  values.map((value): Check => ({ type, path, ...withFlags(value) }));

const behaviourSchema = z.strictObject({
  ...{ max_tool_calls: amount, max_tokens: amount, max_duration_ms: amount, max_response_time_ms: amount },
  ...{ required_tools: texts, forbidden_tools: texts },
});

function behaviourChecks(config: z.infer<typeof behaviourSchema>): Check[] {
  const {
    max_tool_calls: calls,
    max_tokens: tokens,
    max_duration_ms: ms = config.max_response_time_ms,
  } = config;
  const checks: (Check | 0 | undefined)[] = [
    calls && { type: "tool_called", tool: "*", max: calls },
    (tokens || ms) && { type: "within_limits", tokens, seconds: ms && ms / 1000 },
    ...config.required_tools.map((tool): Check => ({ type: "tool_called", tool })),
    ...config.forbidden_tools.map((tool): Check => ({ type: "tool_called", tool, max: 0 })),
  ];
  return checks.filter((check) => typeof check === "object");
}

const expression = z
  .string()
  .refine(
    (text) =>
      !/\b(transcript|tool_calls|outcome|errors|duration_ms)\b/.test(text.replace(/"[^"]*"|'[^']*'/g, "")),
    "only `output` is known to expressions",
  );
const evaluate =
  "import os, re, sys; output = open(os.environ['ANSWER_FILE']).read(); sys.exit(not eval(sys.argv[1]))";
const toolSpecs = z
  .array(z.strictObject({ tool: z.string().regex(/^[\w-]+$/), command_pattern: z.string().optional() }))
  .default([]);

const rules = {
  text: rule(
    z.strictObject({
      contains: texts,
      not_contains: texts,
      contains_cs: texts,
      not_contains_cs: texts,
      regex_match: texts,
      regex_not_match: texts,
    }),
    (config) => [
      ...[
        ...phrases("contains", config.contains, true),
        ...phrases("not_contains", config.not_contains, true),
      ],
      ...[
        ...phrases("contains", config.contains_cs, false),
        ...phrases("not_contains", config.not_contains_cs, false),
      ],
      ...[...patterns("matches", config.regex_match), ...patterns("not_matches", config.regex_not_match)],
    ],
  ),
  code: rule(
    z.strictObject({ assertions: z.array(expression), language: z.literal("python").optional() }),
    ({ assertions }) =>
      assertions.map((text) => ({
        type: "script",
        command: `python3 -c ${shellQuote(evaluate)} ${shellQuote(text)}`,
      })),
  ),
  file: rule(
    z.strictObject({
      ...{ must_exist: texts, must_not_exist: texts },
      content_patterns: z
        .array(z.strictObject({ path: z.string(), must_match: texts, must_not_match: texts }))
        .default([]),
    }),
    (config) => [
      ...config.must_exist.map((path): Check => ({ type: "file_exists", path })),
      ...config.must_not_exist.map((path): Check => ({ type: "file_absent", path })),
      ...config.content_patterns.flatMap(({ path, must_match, must_not_match }) => [
        ...patterns("matches", must_match, path),
        ...patterns("not_matches", must_not_match, path),
      ]),
    ],
  ),
  json_schema: rule(z.strictObject({ schema: z.record(z.string(), z.json()) }), ({ schema }) => [
    { type: "json_schema", schema },
  ]),
  prompt: rule(z.object({ prompt: z.string(), mode: z.literal("independent").optional() }), ({ prompt }) => [
    { type: "judge", criterion: prompt },
  ]),
  program: rule(
    z.strictObject({ command: z.string(), args: texts, timeout: amount }),
    ({ command, args }) => [
      {
        type: "script",
        command: `WAZA_WORKSPACE_DIR="$PWD" ${[command, ...args].map(shellQuote).join(" ")} < "$ANSWER_FILE"`,
      },
    ],
  ),
  behavior: rule(behaviourSchema, behaviourChecks),
  action_sequence: rule(
    z.strictObject({ matching_mode: z.literal("in_order_match"), expected_actions: texts }),
    (config) => [{ type: "tool_order", tools: config.expected_actions }],
  ),
  skill_invocation: rule(
    z.strictObject({
      required_skills: z.tuple([z.string()]),
      mode: z.string().optional(),
      allow_extra: z.boolean().optional(),
    }),
    () => [{ type: "skill_loaded" }],
  ),
  tool_constraint: rule(z.strictObject({ expect_tools: toolSpecs, reject_tools: toolSpecs }), (config) => [
    ...config.expect_tools.map(
      ({ tool, command_pattern }): Check => ({ type: "tool_called", tool, input_pattern: command_pattern }),
    ),
    ...config.reject_tools.map(
      ({ tool, command_pattern }): Check => ({
        type: "tool_called",
        tool,
        input_pattern: command_pattern,
        max: 0,
      }),
    ),
  ]),
};

// `task_completed` needs no check of its own: a rollout that does not finish fails every check.
const expectations = rule(
  z.strictObject({
    ...{ output_contains: texts, output_not_contains: texts, output_contains_any: texts },
    outcomes: z.array(z.strictObject({ type: z.literal("task_completed") })).optional(),
    behavior: behaviourSchema.prefault({}),
    should_trigger: z.literal(true).optional(),
  }),
  ({ output_contains, output_not_contains, output_contains_any: any, behavior, should_trigger }) => [
    ...[...phrases("contains", output_contains, true), ...phrases("not_contains", output_not_contains, true)],
    ...patterns("matches", any.length > 0 ? [`(?i)${any.map(escapeRegExp).join("|")}`] : []),
    ...behaviourChecks(behavior),
    ...(should_trigger ? [{ type: "skill_loaded" as const }] : []),
  ],
);

function addGrader(
  draft: CaseDraft,
  { type, name, weight = 1, config, ...inline }: z.infer<typeof graders>[number],
): void {
  const label = `${name} of type ${type}`.trim();
  if (!Object.hasOwn(rules, type)) {
    draft.refuse(`the grader ${label} can't be honoured`);
    return;
  }
  const checks = rules[type as keyof typeof rules](draft, config ?? inline, label);
  // A grader's score is the share of its parts that pass.
  draft.check(...checks.map((check) => ({ ...check, weight: weight / checks.length })));
  if (type === "code") draft.task.requires = ["python3"];
  if (type !== "program") return;
  for (const word of [config?.command, config?.args].flat().filter((item) => typeof item === "string")) {
    if (/^[^/-].*\.\w+$/.test(word) && !draft.forChecks(word)) draft.lacks(word);
  }
}

export function readWaza(reader: Reader, file: string, data: unknown): void {
  const suite = parseInput(suiteSchema, data, reader.where(file));
  const dir = posix.dirname(file);
  const paths = suite.tasks.flatMap((glob) => {
    const matches = withDeadline(glob, () =>
      [...reader.tree.keys()].filter((path) => picomatch.isMatch(path, posix.join(dir, glob))),
    );
    if (matches.length === 0) reader.suite.unread.push({ file, reason: `no task file matches ${glob}` });
    return matches;
  });
  for (const path of new Set(paths)) {
    reader.used.add(path);
    const task = parseInput(taskSchema, reader.data(path), reader.where(path));
    if (!task.enabled) continue;
    const draft = reader.startCase(path, task.id ?? posix.parse(path).name, task.inputs.prompt, task.name);
    draft.task.timeoutSeconds = task.timeout_seconds ?? suite.config?.timeout_seconds;
    for (const { path: input, content } of task.inputs.files) {
      if (content === undefined) draft.copy(posix.join(dir, task.context_dir, input), input);
      else draft.write(input, content);
    }
    draft.check(...expectations(draft, task.expected, "expected"));
    for (const grader of [...suite.graders, ...task.graders]) addGrader(draft, grader);
  }
}
