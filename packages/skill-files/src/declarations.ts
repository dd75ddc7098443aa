import type { Skill } from "@skills-coach/core";
import { parseDocument } from "yaml";
import { readFrontmatter } from "./frontmatter.js";
import { textOf } from "./tree.js";

export function frontmatterOf(skill: Skill): Record<string, unknown> {
  return readFrontmatter(textOf(skill.files, skill.entry)).fields;
}

/** What agents/openai.yaml tells Codex, if the skill has a readable one. */
export function codexSettingsOf(skill: Skill): unknown {
  const document = parseDocument(textOf(skill.files, "agents/openai.yaml"));
  return document.errors.length === 0 ? document.toJS() : undefined;
}

/** False when the skill is for manual use only. */
export function triggersByItself(skill: Skill): boolean {
  const implicit = Object(Object(codexSettingsOf(skill)).policy).allow_implicit_invocation;
  return frontmatterOf(skill)["disable-model-invocation"] !== true && implicit !== false;
}
