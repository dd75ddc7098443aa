import { oneLine } from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";

const reach = 600;

/** The two parts of the line that an offset stands in, or of a long line the part near it. */
export function lineAround(text: string, offset: number): { before: string; after: string } {
  const before = text.slice(Math.max(0, offset - reach), offset);
  const [after = ""] = text.slice(offset, offset + reach).split("\n", 1);
  return { before: before.slice(before.lastIndexOf("\n") + 1), after };
}

/** A skill's own words for a message: short, on one line, and with no secret in them. */
export function quote(before: string, after = ""): string {
  const text = oneLine(redact(before + after));
  const start =
    after === "" || text.length <= 120 ? 0 : Math.max(0, text.length - oneLine(redact(after)).length - 20);
  return `${start > 0 ? "…" : ""}${text.slice(start, start + 120)}${text.length > start + 120 ? "…" : ""}`;
}
