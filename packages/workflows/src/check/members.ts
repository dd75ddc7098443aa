import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { type FoundSkill, isWithin } from "@skills-coach/skill-files";
import type { CollectionMember } from "@skills-coach/skill-reviewer";
import type { JobOutcome } from "./check-job.js";
import { slashed } from "./policy.js";

function isLinkedOut({ path, dir, linked }: FoundSkill): boolean {
  return (
    linked && !/(^|[/\\])\.(claude|codex)[/\\]/.test(resolve(path)) && !isWithin(dirname(resolve(path)), dir)
  );
}

/** The skills as a collection, from their outcomes by folder. */
export function membersOf(found: readonly FoundSkill[], outcomes: ReadonlyMap<string | null, JobOutcome>) {
  const parents = new Set(found.map(({ parent }) => parent));
  const members = new Map<string | null, CollectionMember>();
  for (const item of found) {
    const { checked, terms, entry } = outcomes.get(item.dir) ?? {};
    if (!checked) continue;
    const parent = members.get(item.parent);
    const isPage =
      outcomes.get(item.parent)?.pages.includes(item.dir) &&
      checked.findings.some(({ rule }) => rule === "frontmatter-missing");
    // A SKILL.md with no frontmatter that its parent leads to is a page, and what is unsafe there is the parent's.
    if (isPage && item.parent && parent) {
      const folder = slashed(relative(item.parent, item.dir));
      const unsafe = checked.findings
        .filter(({ group }) => group === "safety")
        .map((finding) => ({ ...finding, file: `${folder}/${finding.file}` }));
      parent.checked = { ...parent.checked, findings: [...parent.checked.findings, ...unsafe] };
      continue;
    }
    members.set(item.dir, {
      checked,
      terms,
      file: entry ?? "SKILL.md",
      isRepository: parents.has(item.dir) && existsSync(join(item.dir, ".git")),
      linkedOut: isLinkedOut(item),
    });
  }
  for (const { dir, parent } of found) Object.assign(members.get(dir) ?? {}, { parent: members.get(parent) });
  return [...members.values()];
}
