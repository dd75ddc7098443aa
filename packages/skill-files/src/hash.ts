import { createHash } from "node:crypto";
import type { FileTree, Skill, TreeFile } from "@skills-coach/core";

// Edited copies of a skill share most of their files, so each is hashed once.
const digests = new WeakMap<TreeFile, string>();

export function hashTree(tree: FileTree): string {
  const hash = createHash("sha256");
  for (const [path, file] of [...tree].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const digest = digests.get(file) ?? createHash("sha256").update(file.content).digest("hex");
    digests.set(file, digest);
    hash.update(`${path}\0${file.executable}\0${digest}\0`);
  }
  return hash.digest("hex");
}

/** Covers what an agent can see, so editing the evals does not change it. */
export function hashSkill(skill: Skill): string {
  return hashTree(skill.files);
}
