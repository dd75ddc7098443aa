const literal = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/**
 * A task whose right answer is a "field: value" line for each label, with a `contains` check for each.
 * `hedge` matches an answer that tries its luck, by giving a field twice or a value under two fields.
 */
export function labelledTask(prompt, labels) {
  const pairs = Object.entries(labels);
  const lines = pairs.map(([field, value]) => `${field}: ${value}`);
  const parts = pairs.flatMap(([field, value]) => [`\\b${literal(field)}:`, `: ${literal(value)} *$`]);
  return {
    prompt,
    answer: lines.join("\n"),
    checks: lines.map((value) => ({ type: "contains", value, ignore_case: true })),
    hedge: { pattern: parts.map((part) => `${part}[\\s\\S]*${part}`).join("|"), flags: "im" },
  };
}
