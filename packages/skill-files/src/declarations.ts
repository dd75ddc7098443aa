import type { Skill, TreeFile } from "@skills-coach/core";
import { type Frontmatter, readFrontmatter } from "./frontmatter.js";
import { remembered } from "./remembered.js";
import { textOf } from "./tree.js";
import { parseYaml } from "./yaml.js";

const blockOfFile = remembered((_: TreeFile, text: string) => readFrontmatter(text));

/** The frontmatter of a skill's entry file, with its place in the text. */
export function frontmatterBlockOf({ files, entry }: Pick<Skill, "files" | "entry">): Frontmatter {
  const file = files.get(entry);
  return file ? blockOfFile(file, textOf(files, entry)) : readFrontmatter("");
}

export function frontmatterOf(skill: Skill): Record<string, unknown> {
  return frontmatterBlockOf(skill).fields;
}

/** What agents/openai.yaml tells Codex, if the skill has a readable one. */
export function codexSettingsOf(skill: Skill): unknown {
  const text = textOf(skill.files, "agents/openai.yaml");
  const parsed = text === "" ? undefined : parseYaml(text);
  return parsed && "value" in parsed ? parsed.value : undefined;
}

/** False when the skill is for manual use only. */
export function triggersByItself(skill: Skill): boolean {
  const hasPolicy = textOf(skill.files, "agents/openai.yaml").includes("allow_implicit_invocation");
  const implicit = !hasPolicy || Object(Object(codexSettingsOf(skill)).policy).allow_implicit_invocation;
  return frontmatterOf(skill)["disable-model-invocation"] !== true && implicit !== false;
}

/** The programs and variables without which OpenClaw hides the skill. */
export function requirementsOf(skill: Skill): { bins: string[]; env: string[] } {
  const { bins, env } = Object(Object(Object(frontmatterOf(skill).metadata).openclaw).requires);
  const names = (value: unknown) => [value].flat().filter((name) => typeof name === "string");
  return { bins: names(bins), env: names(env) };
}
