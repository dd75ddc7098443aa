import { rules } from "./rules.js";

const shortestSecret = 8;

// Nearly all text holds no secret, and one pass shows that sooner than a pass for each rule.
const anyRule = new RegExp(rules.map(([, { source }]) => source).join("|"), "i");

/**
 * Replaces secrets with `[REDACTED:<label>]`. Redact before cutting text short, or half a secret
 * may no longer be recognised.
 */
export function redact(
  text: string,
  options: {
    /** Values that are secret whatever they look like. */
    known?: readonly string[];
    /** Set to false to remove the known values only. */
    patterns?: boolean;
  } = {},
): string {
  if (text.length < shortestSecret) return text;
  let result = text;
  for (const secret of options.known ?? []) {
    if (secret.length < shortestSecret) continue;
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]) {
      result = result.replaceAll(form, "[REDACTED:known-secret]");
    }
  }
  if (options.patterns === false || !anyRule.test(result)) return result;
  for (const [label, pattern] of rules) {
    result = result.replace(
      pattern,
      (_, kept) => `${typeof kept === "string" ? kept : ""}[REDACTED:${label}]`,
    );
  }
  return result;
}

/** A copy of plain data with every string in it redacted. */
export function redactDeep<T>(value: T, known: readonly string[] = []): T {
  if (typeof value === "string") return redact(value, { known }) as T;
  if (Array.isArray(value)) return value.map((item) => redactDeep(item, known)) as T;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redactDeep(item, known)])) as T;
}
