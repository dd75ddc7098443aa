import { findSecrets, merged } from "./find-secrets.js";
import type { Secret } from "./secret.js";

const shortestSecret = 8;

export interface RedactOptions {
  /** Values that are secret whatever they look like. */
  known?: readonly string[];
  /** Set to false to remove the known values only. */
  patterns?: boolean;
  /** Called for each secret removed. */
  onSecret?: (label: string) => void;
}

/**
 * Replaces secrets with `[REDACTED:<label>]`. Redact before cutting text short, or half a secret
 * may no longer be recognised.
 */
export function redact(text: string, options: RedactOptions = {}): string {
  if (text.length < shortestSecret) return text;
  const known = (options.known ?? []).flatMap((value) => findKnown(text, value));
  const secrets = merged(options.patterns === false ? known : [...known, ...findSecrets(text)]);
  let result = "";
  let copied = 0;
  for (const { label, start, end } of secrets) {
    options.onSecret?.(label);
    result += `${text.slice(copied, start)}[REDACTED:${label}]`;
    copied = end;
  }
  return result + text.slice(copied);
}

function findKnown(text: string, value: string): Secret[] {
  if (value.length < shortestSecret) return [];
  const found: Secret[] = [];
  for (const form of new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])) {
    for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + form.length)) {
      found.push({ label: "known-secret", start, end: start + form.length, certainty: "sure" });
    }
  }
  return found;
}

/** A copy of plain data with every string in it redacted, keys too. A key such as `password` gives its value away. */
export function redactDeep<T>(value: T, known: readonly string[] = []): T {
  if (typeof value === "string") return redact(value, { known }) as T;
  if (Array.isArray(value)) return value.map((item) => redactDeep(item, known)) as T;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    const clean = redactDeep(item, known);
    return [redact(key, { known }), givenAway(key, clean) ? "[REDACTED:env-secret]" : clean];
  });
  return Object.fromEntries(entries) as T;
}

function givenAway(key: string, value: unknown): boolean {
  if (typeof value !== "string" || !/pass|pwd|secret|token|key|auth|cookie|credential/i.test(key))
    return false;
  return !value.includes("[REDACTED:") && findSecrets(`${key}: ${JSON.stringify(value)}`).length > 0;
}
