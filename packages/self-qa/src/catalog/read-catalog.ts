import { readFileSync } from "node:fs";
import {
  type CatalogTask,
  CoachError,
  difficulties,
  messageOf,
  parseInput,
  type StageContext,
} from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import { parse, parseDocument, visit } from "yaml";
import * as z from "zod";

const text = z.string().trim().min(1);
const lowerCase = text.toLowerCase();

const taskSchema = z.strictObject({
  id: z.preprocess(
    (id) => (typeof id === "number" ? String(id) : id),
    lowerCase.regex(/^[a-z\d][\w.-]{0,63}$/, "must be up to 64 letters, digits, dots and dashes"),
  ),
  title: text.max(200).nullish(),
  domain: lowerCase.optional(),
  difficulty: lowerCase.pipe(z.enum(difficulties)).default("medium"),
  prompt: text,
  criteria: z.preprocess((one) => (typeof one === "string" ? [one] : one), z.array(text).min(1)),
});

const catalogSchema = z.strictObject({ version: z.literal(1).optional(), tasks: z.array(taskSchema).min(1) });

/** A catalog in YAML or JSON: a list of tasks, bare or under `tasks`. */
export function readCatalog(file: string, { onEvent }: StageContext = {}): CatalogTask[] {
  let value: unknown;
  try {
    const source = decode(readFileSync(file));
    value = parse(source, { logLevel: "error" });
    visit(parseDocument(source, { logLevel: "silent" }), {
      Scalar(_, { type, comment, value: kept }) {
        // A comment that is meant as one has a space after its sign.
        if (type !== "PLAIN" || !/^\S/.test(comment ?? "")) return;
        const message = `${file}: YAML cuts "${kept} #${comment}" at the #. Put the text in quotes to keep all of it.`;
        onEvent?.({ type: "notice", message });
      },
    });
  } catch (error) {
    throw new CoachError("input", `Can't read ${file}: ${messageOf(error).split(/:?\n/)[0]}`);
  }
  const { tasks } = parseInput(catalogSchema, Array.isArray(value) ? { tasks: value } : value, file);
  const seen = new Set<string>();
  for (const { id } of tasks) {
    if (seen.has(id)) throw new CoachError("input", `${file}: two tasks have the id ${id}.`);
    seen.add(id);
  }
  return tasks.map((task) => ({ ...task, title: task.title ?? task.id }));
}
