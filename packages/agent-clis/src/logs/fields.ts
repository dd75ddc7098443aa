// Logs run to gigabytes and change with each release. These accessors never throw, and cost less than a schema.

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const text = (value: unknown): string => (typeof value === "string" ? value : "");
export const amount = (value: unknown): number =>
  typeof value === "number" && value > 0 && value < 2 ** 40 ? value : 0;

/** The text of a message's content, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  return list(content)
    .map((block) => text(fields(block).text))
    .filter(Boolean)
    .join("\n");
}

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Parses a piece of a line that holds one byte a character. */
export function parseBytes(bytes: string): unknown {
  return parseJson(/[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes);
}

/** A value may parse, yet be nested too deeply to be written out again. */
export function jsonText(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return "(too deep to show)";
  }
}
