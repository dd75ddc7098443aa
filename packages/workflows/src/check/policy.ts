import { join, relative, sep } from "node:path";
import type { CheckFinding, Severity, Skill } from "@skills-coach/core";
import { textOf } from "@skills-coach/skill-files";
import { selectRules } from "@skills-coach/skill-reviewer";

/** By the name of a rule or a group. A rule's own entry comes first. */
type Severities = Record<string, Severity | "off">;

/** What an author says of the findings in their own repository. */
export interface Policy {
  severity?: Severities;
  /** For the files and folders that match a glob, from the working folder. A later one comes first. */
  overrides?: readonly { paths: readonly string[]; severity: Severities }[];
  /** Frontmatter keys of the author's own. */
  allowedKeys?: readonly string[];
  /** Globs of the paths that, in a skill's text, mean files of the user's project. */
  projectPaths?: readonly string[];
}

export const slashed = (path: string) => path.replaceAll(sep, "/");

/** Tells the paths that match a glob, or lie in a folder that does. */
export async function globMatcher(patterns: readonly string[] = []): Promise<(path: string) => boolean> {
  if (patterns.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const globs = patterns.map((pattern) => pattern.replace(/^\.\/|\/$/g, ""));
  return picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true });
}

/** Gives a finding the severity that the policy names, or drops it. */
export async function severityRules({ severity = {}, overrides = [] }: Policy) {
  // A misspelled name would otherwise do nothing, unseen.
  selectRules({
    disable: [severity, ...overrides.map((override) => override.severity)].flatMap(Object.keys),
  });
  const layers = [{ matches: (_: string) => true, severity }];
  for (const { paths, severity } of overrides)
    layers.unshift({ matches: await globMatcher(paths), severity });
  return (skillPath: string, finding: CheckFinding): CheckFinding | undefined => {
    if (finding.rule === "unreadable") return finding;
    const path = overrides.length > 0 ? slashed(relative(".", join(skillPath, finding.file))) : "";
    const stated = layers
      .map(({ matches, severity }) =>
        matches(path) ? (severity[finding.rule] ?? severity[finding.group]) : undefined,
      )
      .find(Boolean);
    return stated === "off" ? undefined : { ...finding, severity: stated ?? finding.severity };
  };
}

const comment = /(?:<!--|#|\/\/) ?skills-coach-disable-(file|line|next-line) ([\w ,-]*?)(?: ?--|\r?$)/gm;

/** Whether a comment in the file turns the finding off. A skill can't vouch for its own safety, so none does that. */
export function isSuppressed(skill: Skill, { rule, group, file, line }: CheckFinding): boolean {
  if (group === "safety" || !skill.files.has(file)) return false;
  const text = textOf(skill.files, file);
  if (!text.includes("skills-coach-disable-")) return false;
  return text.split("\n").some((content, index) =>
    [...content.matchAll(comment)].some(([, reach, names = ""]) => {
      const covers = reach === "file" || line === index + (reach === "line" ? 1 : 2);
      return covers && names.split(/[ ,]+/).some((name) => name === rule || name === group);
    }),
  );
}
