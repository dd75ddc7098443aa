import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { CoachError, inventorySchema, parseJsonInput, retroReportSchema } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { isFolder } from "@skills-coach/session-retro";
import { decode } from "@skills-coach/skill-files";
import type * as z from "zod";

export function readJson<T>(schema: z.ZodType<T>, file: string, advice: string): T {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new CoachError("input", `There is no file ${file}. ${advice}`);
  const text = decode(readFileSync(file));
  if (text.includes("\0")) throw new CoachError("input", `${file} is not UTF-8. Save it as UTF-8.`);
  try {
    return parseJsonInput(schema, text, file);
  } catch (error) {
    // A parser's message quotes the text.
    throw error instanceof CoachError ? new CoachError("input", redact(error.message)) : error;
  }
}

/** A retrospective's file, given by its own path or by its folder's. */
const fileIn = (path: string, name: string) => resolve(isFolder(path) ? join(path, name) : path);

export function readInventory(path: string) {
  const file = fileIn(path, "inventory.json");
  return { file, inventory: readJson(inventorySchema, file, "`retro collect` writes one.") };
}

export function readReport(path: string) {
  const file = fileIn(path, "report.json");
  return { file, report: readJson(retroReportSchema, file, "`retro aggregate` writes one.") };
}
