import { clip } from "@skills-coach/core";
import { type RedactOptions, redact } from "@skills-coach/redactor";

/** The start and the end of a text. It is redacted before it is cut, so that no part of a secret is left. */
export function excerpt(text: string, limit: number, options?: RedactOptions): string {
  return detached(clip(redact(text, options), limit));
}

/**
 * The start of a text. A secret shows itself on its own line or before it, so the lines that lie wholly past
 * the limit need no search.
 */
export function opening(text: string, limit: number, options?: RedactOptions): string {
  const lineEnd = text.indexOf("\n", limit);
  const keyFollows = lineEnd > 0 && text.includes("PRIVATE KEY", lineEnd);
  const clean = redact(lineEnd < 0 || keyFollows ? text : text.slice(0, lineEnd), options);
  return detached(clean.length > limit || lineEnd > 0 ? `${clean.slice(0, limit)} […]` : clean);
}

/** A slice keeps the whole of its source in memory, and that may be a line of many megabytes. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
