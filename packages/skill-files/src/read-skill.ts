import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CoachError, type FileTree, type Skill } from "@skills-coach/core";
import { readFrontmatter } from "./frontmatter.js";
import { readTree } from "./read-tree.js";
import { textOf } from "./tree.js";

const maxEntryMegabytes = 5;
const generated =
  /^(\.git|node_modules|\.?venv|__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store|skills-coach-runs)$/;

function leaveOut(name: string): string | undefined {
  if (generated.test(name)) return "generated";
  if (/^\.env(\.(?!example$|sample$|template$).+)?$/.test(name)) return "may hold secrets";
}

function findEntry(names: string[]): string | undefined {
  return names.includes("SKILL.md") ? "SKILL.md" : names.find((name) => name.toLowerCase() === "skill.md");
}

/** Reads the skill at a folder, or at the path of its SKILL.md. */
export function readSkill(path: string): Skill & { dir: string } {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new CoachError("input", `${path} does not exist. Give a folder that holds a SKILL.md.`);
  if (!stats.isDirectory() && !findEntry([basename(path)])) {
    throw new CoachError("input", `${path} is a file. Give the folder that holds the skill's SKILL.md.`);
  }
  const dir = resolve(stats.isDirectory() ? path : dirname(path));
  const names = readdirSync(dir);
  if (!findEntry(names)) {
    const below = names.find((name) => existsSync(join(dir, name, "SKILL.md")));
    const advice = below ? `Did you mean ${join(path, below)}?` : "Give the folder of one skill.";
    throw new CoachError("input", `${path} has no SKILL.md. ${advice}`);
  }
  const { files, skipped } = readTree(dir, leaveOut);
  const unread = skipped.find((item) => item.path === findEntry(names));
  if (unread) throw new CoachError("input", `${join(path, unread.path)} is ${unread.reason}.`);
  return { ...skillFromFiles(basename(dir), files), skipped, dir };
}

/** Makes a skill of files that are already in memory. */
export function skillFromFiles(folder: string, tree: FileTree): Skill {
  const entry = findEntry([...tree.keys()]);
  if (!entry) throw new CoachError("input", `${folder} has no SKILL.md.`);
  const text = textOf(tree, entry);
  if (text.includes("\0")) {
    throw new CoachError(
      "input",
      `${folder}/${entry} is not UTF-8, so no agent can read it. Save it as UTF-8.`,
    );
  }
  if (text.length > maxEntryMegabytes * 2 ** 20) {
    throw new CoachError("input", `${folder}/${entry} is larger than ${maxEntryMegabytes} MB.`);
  }
  const frontmatter = readFrontmatter(text);
  const loaded = frontmatter.placement === "first" ? frontmatter : undefined;
  // An eval.yaml at the top keeps its graders and fixtures beside it, and they hold answers too.
  const evalPath = tree.has("eval.yaml")
    ? /^(evals|graders|fixtures|solutions?|tasks)\/|^(eval|trigger_tests)\.yaml$/i
    : /^evals\//i;
  const isEval = (path: string) => evalPath.test(path);
  return {
    name: loaded?.name || folder,
    description: loaded?.description ?? "",
    version: loaded?.version || null,
    folder,
    entry,
    body: text
      .slice(loaded?.end ?? 0)
      .replaceAll("\r\n", "\n")
      .trim(),
    files: new Map([...tree].filter(([path]) => !isEval(path))),
    evals: new Map([...tree].filter(([path]) => isEval(path))),
    skipped: [],
  };
}
