import { escapeRegExp, unique } from "@skills-coach/core";
import { askGit } from "@skills-coach/skill-files";

const host =
  /\b(?:[a-z\d-]+\.)+(?:com|net|org|io|dev|app|cloud|co|ai|corp|internal|intra|local|lan|test|example|[a-z]{2}(?=[:/]))\b|\b\d{1,3}(?:\.\d{1,3}){3}\b/gi;
const path = /(?<![\w:/.])(?:~|\/[\w.-]+)(?:\/[\w.-]*\w)+/g;
/** Capitalised words that do not start a sentence. */
const name = /(?<=[\p{Ll}\d,] +["'(]?)\p{Lu}\p{Ll}[\p{L}\d]+(?: \p{Lu}\p{Ll}[\p{L}\d]+)*/gu;

/** Names that are nobody's secret. */
const wellKnown = new Set(
  `monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september
  october november december english claude codex github gitlab git docker kubernetes python node javascript typescript java
  rust react markdown excel word powerpoint slack jira notion google linux windows postgres redis terraform github.com
  example.com 127.0.0.1 /dev/null /usr/bin/env`.split(/\s+/),
);

/** The names, hosts and paths in samples of private sessions that the repository does not hold already. */
export function privateTermsOf(samples: readonly string[], repository: string): string[] {
  const text = samples.join("\n");
  const found = [host, path, name].flatMap((pattern) => text.match(pattern) ?? []);
  const isPublic = (term: string) =>
    term.split(" ").every((word) => wellKnown.has(word.toLowerCase())) ||
    askGit(repository, ["grep", "-q", "-i", "-w", "-F", "-e", term, "HEAD"]) !== null;
  return unique(found).filter((term) => !isPublic(term));
}

export const patternOf = (term: string) =>
  new RegExp(`(?<![\\p{L}\\d])${escapeRegExp(term)}(?![\\p{L}\\d])`, "gu");

/** Says which of the terms a text holds, if any. */
export function findPrivateTerms(text: string, terms: readonly string[]): string | undefined {
  const copied = terms.filter((term) => patternOf(term).test(text));
  if (copied.length > 0)
    return `It copies ${copied.join(", ")} from private sessions. Use made-up names, hosts and paths.`;
}
