import { homedir } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { clip } from "@skills-coach/core";
import { type RedactOptions, redact, redactPersonal } from "@skills-coach/redactor";

/** Colour codes go first: a search that highlights its match puts them in the middle of a secret. */
export function cleaned(text: string, options?: RedactOptions): string {
  const control = /[^\P{Cc}\n\t]/gu;
  const plain = control.test(text) ? stripVTControlCharacters(text).replace(control, "") : text;
  return redactPersonal(redact(plain, options), homedir());
}

/** The start and the end of a text. It is redacted before it is cut, so that no part of a secret is left. */
export function excerpt(text: string, limit: number, options?: RedactOptions): string {
  return detached(clip(cleaned(text, options), limit));
}

/**
 * The start of a text. A secret shows itself on its own line or before it, so the lines that lie wholly past
 * the limit need no search. Only the end of a private key may tell what came before.
 */
export function opening(text: string, limit: number, options?: RedactOptions): string {
  const lineEnd = text.indexOf("\n", limit);
  const whole = lineEnd < 0 || text.includes("PRIVATE KEY");
  const clean = cleaned(whole ? text : text.slice(0, lineEnd), options);
  return detached(clean.length > limit || !whole ? `${clean.slice(0, limit)} […]` : clean);
}

/** A slice keeps the whole of its source in memory, and that may be a line of many megabytes. */
function detached(text: string): string {
  return Buffer.from(text).toString();
}

/** A log's time as ISO text. Whatever else a log has in that place is dropped. */
export function isoTime(time?: string | number): string | undefined {
  const date = new Date(time ?? Number.NaN);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
