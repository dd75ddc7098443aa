import type * as z from "zod";
import { CoachError, messageOf } from "./errors.js";

/** The first few faults of a value that failed its schema, each with its path. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

/** Parses what a person wrote, or throws an input error that starts with `where`. */
export function parseInput<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new CoachError("input", `${where}: ${describeIssues(parsed.error)}`);
  return parsed.data;
}

export function parseJsonInput<T>(schema: z.ZodType<T>, text: string, where: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new CoachError("input", `${where} is not valid JSON: ${messageOf(error)}`);
  }
  return parseInput(schema, value, where);
}
