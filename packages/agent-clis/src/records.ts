import * as z from "zod";

/** JSON lines. A torn line, or one that is no JSON, is passed over. */
export function parseLines(text: string): unknown[] {
  return text.split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });
}

/** The records of a known shape. The CLIs add new kinds with every release. */
export function recordsOf<T>(schema: z.ZodType<T>, records: readonly unknown[]): T[] {
  return records.flatMap((record) => {
    const parsed = schema.safeParse(record);
    return parsed.success ? [parsed.data] : [];
  });
}

export const contentSchema = z
  .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
  .optional();

export function textOf(content: z.infer<typeof contentSchema> = ""): string {
  return typeof content === "string" ? content : content.map(({ text = "" }) => text).join("\n");
}
