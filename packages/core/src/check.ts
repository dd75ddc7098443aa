import * as z from "zod";
import { messageOf } from "./errors.js";
import { isInnerPath } from "./text.js";

export const innerPathSchema = z
  .string()
  .overwrite((path) => path.replace(/^\.\//, ""))
  .refine(isInnerPath, "must be a relative path that stays inside its folder");

export const patternSchema = z
  .string()
  .min(1)
  .superRefine((pattern, context) => {
    try {
      new RegExp(pattern);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error) });
    }
  });

/** With no `path`, a check looks at the final answer, which for a plain command is its standard output. */
const target = { path: innerPathSchema.optional(), stream: z.enum(["stderr", "transcript"]).optional() };
const phrase = { ...target, value: z.string().min(1), ignore_case: z.boolean().optional() };
const pattern = {
  ...target,
  pattern: patternSchema,
  flags: z
    .string()
    .regex(/^[imsu]*$/)
    .optional(),
};
const amount = z.int().min(0).optional();

function check<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape, weight: z.number().min(0).optional() });
}

export const checkSchema = z.discriminatedUnion("type", [
  check("file_exists", { path: innerPathSchema }),
  check("file_absent", { path: innerPathSchema }),
  check("contains", phrase),
  check("not_contains", phrase),
  check("matches", { ...pattern, count: amount }),
  check("not_matches", pattern),
  check("json_path", { ...target, query: z.string().startsWith("$"), equals: z.json().optional() }),
  check("json_schema", { ...target, schema: z.record(z.string(), z.json()) }),
  check("exit_code", { value: z.union([z.int(), z.literal("nonzero")]) }),
  check("no_crash", {}),
  check("script", { command: z.string().min(1), prints_score: z.boolean().optional() }),
  check("tool_called", {
    tool: z.string(),
    input: z.string().optional(),
    input_pattern: patternSchema.optional(),
    min: amount,
    max: amount,
  }),
  check("tool_order", { tools: z.array(z.string()).min(1) }),
  check("within_limits", { tokens: amount, seconds: z.number().positive().optional() }),
  check("skill_loaded", {}),
  check("judge", { criterion: z.string().min(1) }),
]);

export type Check = z.infer<typeof checkSchema>;

/** A check as a sentence. */
export function describeCheck(check: Check): string {
  const output = { stderr: "Standard error", transcript: "The transcript", answer: "The answer" }[
    ("stream" in check && check.stream) || "answer"
  ];
  const subject = "path" in check && check.path ? check.path : output;
  switch (check.type) {
    case "file_exists":
      return `${subject} exists`;
    case "file_absent":
      return `${subject} does not exist`;
    case "contains":
      return `${subject} contains ${JSON.stringify(check.value)}`;
    case "not_contains":
      return `${subject} does not contain ${JSON.stringify(check.value)}`;
    case "matches":
      return `${subject} matches /${check.pattern}/${check.flags ?? ""}${check.count === undefined ? "" : ` ${check.count} times`}`;
    case "not_matches":
      return `${subject} does not match /${check.pattern}/${check.flags ?? ""}`;
    case "json_path": {
      const expected = check.equals === undefined ? "" : ` equal to ${JSON.stringify(check.equals)}`;
      return `${subject} is JSON with ${check.query}${expected}`;
    }
    case "json_schema":
      return `${subject} is JSON that fits the schema`;
    case "exit_code":
      return check.value === "nonzero" ? "The exit code is not 0" : `The exit code is ${check.value}`;
    case "no_crash":
      return "The command ends by itself, with no stack trace";
    case "script":
      return `The check script succeeds: ${check.command}`;
    case "tool_called": {
      const { tool, input = check.input_pattern, min = check.max === undefined ? 1 : 0, max } = check;
      const times = max === undefined ? `${min} or more times` : `${min} to ${max} times`;
      return `${tool === "*" ? "Any tool" : `The tool ${tool}`} is called ${times}${input ? ` with ${JSON.stringify(input)}` : ""}`;
    }
    case "tool_order":
      return `These tools are called in this order: ${check.tools.join(", ")}`;
    case "within_limits":
      return `It takes at most ${[check.tokens && `${check.tokens} tokens`, check.seconds && `${check.seconds} s`].filter(Boolean).join(" and ")}`;
    case "skill_loaded":
      return "The skill is loaded";
    case "judge":
      return check.criterion;
  }
}
