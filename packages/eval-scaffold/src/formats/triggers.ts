import { parseInput } from "@skills-coach/core";
import * as z from "zod";
import { isPlaceholder, type Reader } from "../suite.js";

const id = z.union([z.string(), z.number()]).optional();
const entry = z.object({ id, prompt: z.string().optional(), query: z.string().optional() });
const list = z
  .array(z.union([entry, z.string().transform((prompt): z.infer<typeof entry> => ({ prompt }))]))
  .default([]);

export const triggersFileSchema = z.object({ should_trigger: list, should_not_trigger: list });
const flatSchema = z.array(entry.extend({ should_trigger: z.boolean() }));

function entriesOf(data: unknown, where: string): z.infer<typeof flatSchema> {
  const fields = Object(data);
  if (Array.isArray(data) || fields.evals) return parseInput(flatSchema, fields.evals ?? data, where);
  const waza = {
    should_trigger: fields.should_trigger_prompts,
    should_not_trigger: fields.should_not_trigger_prompts,
  };
  const lists = parseInput(triggersFileSchema, waza.should_trigger ? waza : data, where);
  return [
    ...lists.should_trigger.map((item) => ({ ...item, should_trigger: true })),
    ...lists.should_not_trigger.map((item) => ({ ...item, should_trigger: false })),
  ];
}

/** A flat list with `should_trigger` on each entry, or two lists. */
export function readTriggers({ suite, where }: Reader, file: string, data: unknown): void {
  for (const [index, item] of entriesOf(data, where(file)).entries()) {
    const prompt = item.prompt ?? item.query ?? "";
    const id = String(item.id ?? `trigger-${suite.triggers.length + 1}`);
    if (isPlaceholder(prompt))
      suite.unread.push({ file, reason: `trigger case ${item.id ?? index + 1} is a placeholder` });
    else suite.triggers.push({ id, prompt: prompt.trim(), shouldTrigger: item.should_trigger });
  }
}
