import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type InventorySkill, messageOf } from "@skills-coach/core";
import { skillFromFiles, triggersByItself } from "@skills-coach/skill-files";
import { skillKey } from "./skill-use.js";

const notSearched =
  /^(?:\.git|node_modules|\.?venv|vendor|target|dist|build|worktrees|skills-coach-runs|\.cache)$/;

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Folders named `skills`: the agents' own, such as `.claude/skills`, and those of plugins and packages. */
function skillsFolders(folder: string, depth: number): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === "skills") return [path];
    const isWay = entry.isDirectory() || (entry.isSymbolicLink() && entry.name.startsWith("."));
    return depth > 0 && isWay && !notSearched.test(entry.name) ? skillsFolders(path, depth - 1) : [];
  });
}

function entryFiles(folder: string, depth: number): string[] {
  const entries = entriesOf(folder);
  const own = entries.find(({ name }) => name.toLowerCase() === "skill.md");
  if (own) return [join(folder, own.name)];
  return depth === 0 ? [] : entries.flatMap(({ name }) => entryFiles(join(folder, name), depth - 1));
}

/** The skill that an entry file alone makes. */
export function skillOfText(folder: string, text: string | Buffer) {
  return skillFromFiles(folder, new Map([["SKILL.md", { content: Buffer.from(text), executable: false }]]));
}

function describe(path: string): InventorySkill {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > 2 ** 23) throw new Error("it is no file of a skill's size");
  const skill = skillOfText(basename(dirname(path)), readFileSync(path));
  return {
    name: skill.name,
    path,
    description: skill.description,
    bytes: stats.size,
    modified_at: stats.mtime.toISOString(),
    triggers_by_itself: triggersByItself(skill),
  };
}

/** The skills of a repository and of some more folders. Of two with one name, the first is kept. */
export function discoverSkills(repo: string, moreFolders: readonly string[]) {
  const folders = [
    ...skillsFolders(repo, 3).sort((a, b) => a.split(/[/\\]/).length - b.split(/[/\\]/).length),
    ...moreFolders,
  ];
  const skills = new Map<string, InventorySkill>();
  const unreadable: { file: string; reason: string }[] = [];
  const seen = new Set<string>();
  for (const file of [...entryFiles(repo, 0), ...folders.flatMap((folder) => entryFiles(folder, 2))]) {
    try {
      if (seen.has(realpathSync(file))) continue;
      seen.add(realpathSync(file));
      const skill = describe(file);
      if (!skills.has(skillKey(skill.name))) skills.set(skillKey(skill.name), skill);
    } catch (error) {
      unreadable.push({ file, reason: messageOf(error) });
    }
  }
  return { skills: [...skills.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), unreadable };
}
