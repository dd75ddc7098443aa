import { z } from "zod";
import { messageOf } from "./errors.js";

/** True for a relative path that can't lead out of the folder that it starts from. */
export function isInnerPath(path: string): boolean {
  if (/^[a-z]:|[\\\0]/i.test(path)) return false;
  return path.split("/").every((part) => part !== "" && part !== "." && part !== "..");
}

export const innerPathSchema = z
  .string()
  .overwrite((path) => path.replace(/^\.\//, ""))
  .refine(isInnerPath, "must be a relative path that stays inside its folder");

/** With no `path`, a check looks at the final answer, which for a plain command is its standard output. */
const target = { path: innerPathSchema.optional(), stream: z.literal("stderr").optional() };
const phrase = { ...target, value: z.string().min(1), ignore_case: z.boolean().optional() };
const pattern = {
  ...target,
  pattern: z.string().min(1),
  flags: z
    .string()
    .regex(/^[imsu]*$/)
    .optional(),
};

export const checkSchema = z
  .discriminatedUnion("type", [
    z.strictObject({ type: z.literal("file_exists"), path: innerPathSchema }),
    z.strictObject({ type: z.literal("contains"), ...phrase }),
    z.strictObject({ type: z.literal("not_contains"), ...phrase }),
    z.strictObject({ type: z.literal("matches"), ...pattern }),
    z.strictObject({ type: z.literal("not_matches"), ...pattern }),
    z.strictObject({
      type: z.literal("json_path"),
      ...target,
      query: z.string().startsWith("$"),
      equals: z.json().optional(),
    }),
    z.strictObject({ type: z.literal("json_schema"), ...target, schema: z.record(z.string(), z.json()) }),
    z.strictObject({ type: z.literal("exit_code"), value: z.union([z.int(), z.literal("nonzero")]) }),
    z.strictObject({ type: z.literal("no_crash") }),
    z.strictObject({ type: z.literal("script"), command: z.string().min(1) }),
    z.strictObject({ type: z.literal("tool_called"), tool: z.string(), input: z.string().optional() }),
    z.strictObject({ type: z.literal("skill_loaded") }),
    z.strictObject({ type: z.literal("judge"), criterion: z.string().min(1) }),
  ])
  .superRefine((check, context) => {
    if (!("pattern" in check)) return;
    try {
      new RegExp(check.pattern, check.flags);
    } catch (error) {
      context.addIssue({ code: "custom", path: ["pattern"], message: messageOf(error) });
    }
  });

export type Check = z.infer<typeof checkSchema>;

/** A check as a sentence. */
export function describeCheck(check: Check): string {
  const output = "stream" in check && check.stream ? "Standard error" : "The answer";
  const subject = "path" in check && check.path ? check.path : output;
  switch (check.type) {
    case "file_exists":
      return `${subject} exists`;
    case "contains":
      return `${subject} contains ${JSON.stringify(check.value)}`;
    case "not_contains":
      return `${subject} does not contain ${JSON.stringify(check.value)}`;
    case "matches":
      return `${subject} matches /${check.pattern}/${check.flags ?? ""}`;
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
    case "tool_called":
      return `The tool ${check.tool} is called${check.input ? ` with ${JSON.stringify(check.input)}` : ""}`;
    case "skill_loaded":
      return "The skill is loaded";
    case "judge":
      return check.criterion;
  }
}
