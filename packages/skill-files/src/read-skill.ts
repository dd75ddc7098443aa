import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { CoachError, type FileTree, isCoachError, type Skill, type TreeFile } from "@skills-coach/core";
import { frontmatterBlockOf } from "./declarations.js";
import { decode, hasUtf16Mark } from "./encoding.js";
import { readFrontmatter } from "./frontmatter.js";
import { ignoredIn } from "./ignored.js";
import { limits } from "./limits.js";
import { type Listings, openTree, readTree } from "./read-tree.js";
import { textOf } from "./tree.js";

const generated =
  /^(\.git|node_modules|\.?venv|__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store|skills-coach-runs|.*\.skills-coach-draft)$/;

export const isGenerated = (name: string) => generated.test(name);

export const isEnvFile = (name: string) => /^\.env(\.(?!example$|sample$|template$).+)?$/.test(name);

export function findEntry(names: string[]): string | undefined {
  if (names.includes("SKILL.md")) return "SKILL.md";
  return names.find((name) => name.length === 8 && name.toLowerCase() === "skill.md");
}

function skillFolderAt(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new CoachError("input", `${path} does not exist. Give a folder that holds a SKILL.md.`);
  if (!stats.isDirectory() && !findEntry([basename(path)])) {
    throw new CoachError("input", `${path} is a file. Give the folder that holds the skill's SKILL.md.`);
  }
  const dir = resolve(stats.isDirectory() ? path : dirname(path));
  const names = readdirSync(dir);
  if (findEntry(names)) return dir;
  const below = names.find((name) => existsSync(join(dir, name, "SKILL.md")));
  const advice = below ? `Did you mean ${join(path, below)}?` : "Give the folder of one skill.";
  throw new CoachError("input", `${path} has no SKILL.md. ${advice}`);
}

function skillOf(dir: string, { files, skipped }: ReturnType<typeof readTree>): Skill & { dir: string } {
  // Reading it shows whether it can be read.
  const hasEntry = files.get("SKILL.md")?.content.length;
  const unread = hasEntry ? undefined : skipped.find(({ path }) => findEntry([path]));
  if (unread) throw new CoachError("input", `${join(dir, unread.path)} is ${unread.reason}.`);
  return { ...skillFromFiles(basename(dir), files), skipped, dir };
}

/**
 * Dotfile managers link a skill's files from elsewhere. Gives that place, if SKILL.md is such a link. What it leads to
 * has to be a skill, or a stranger's link could have any file of the machine read.
 */
function linkedSource(dir: string): string | undefined {
  const entry = join(dir, "SKILL.md");
  if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink() || !existsSync(entry)) return undefined;
  const target = realpathSync.native(entry);
  const stats = statSync(target);
  if (!stats.isFile() || stats.size > limits.entryMegabytes * 2 ** 20 || !/\.md$/i.test(target))
    return undefined;
  if (findEntry([basename(target)])) return dirname(target);
  return readFrontmatter(decode(readFileSync(target))).description ? target : undefined;
}

/** Whether one of the granted files and folders is this path, or holds it. */
export function isGranted(path: string, granted: readonly string[] = []): boolean {
  return granted.some(
    (given) => given === "." || `${path}/`.startsWith(`${given.replace(/^\.\/|\/$/g, "")}/`),
  );
}

/**
 * Reads the skill at a folder, or at the path of its SKILL.md. Refuses one of which no true copy can be made.
 * `.env` files and what git ignores are private, and are left out unless they are `granted`.
 */
export function readSkill(
  path: string,
  { granted = [] }: { granted?: readonly string[] } = {},
): Skill & { dir: string } {
  const dir = skillFolderAt(path);
  const isIgnored = ignoredIn(dir, findEntry(readdirSync(dir)));
  return readWhole(dir, (name, inner, isFolder) => {
    if (isGenerated(name)) return "generated";
    if (!isEnvFile(name) && !isIgnored(inner, isFolder)) return undefined;
    if (isGranted(inner, granted) || granted.some((given) => isGranted(given.replace(/^\.\//, ""), [inner])))
      return undefined;
    return isEnvFile(name) ? "may hold secrets" : "git ignores it";
  });
}

/** Reads a copy that we wrote, which holds only what it may. */
export function readCopy(path: string): Skill & { dir: string } {
  return readWhole(skillFolderAt(path), (name) => (isGenerated(name) ? "generated" : undefined));
}

function readWhole(dir: string, leaveOut: Parameters<typeof readTree>[1]): Skill & { dir: string } {
  const tree = readTree(dir, leaveOut, linkedSource(dir));
  const fault = tree.skipped.find(
    ({ cause }) => cause === "loop" || cause === "special" || cause === "unreadable",
  );
  if (fault)
    throw new CoachError("input", `${join(dir, fault.path)} is ${fault.reason}. Correct or remove it.`);
  return skillOf(dir, tree);
}

/**
 * Opens a skill's folder to inspect it: files are read when first looked at, `.env` included, and what can't be read
 * is only listed. `apart` gives the real paths of folders to pass over.
 */
export function openSkill(
  folder: string,
  known: { apart?: readonly string[]; listings?: Listings } = {},
): Skill & { dir: string } {
  const dir = resolve(folder);
  const inner = new Set(
    known.apart?.map((path) => relative(realpathSync.native(dir), path).replaceAll(sep, "/")),
  );
  function leaveOut(name: string, path: string): string | undefined {
    if (isGenerated(name)) return "generated";
    return inner.has(path) ? "another skill" : undefined;
  }
  const options = { listings: known.listings, alsoWithin: linkedSource(dir) };
  try {
    return skillOf(dir, openTree(dir, leaveOut, options));
  } catch (error) {
    if (!isCoachError(error, "input")) throw error;
    // Asking git takes longer than checking a skill, so it waits until a folder proves too large.
    const isIgnored = ignoredIn(dir);
    const leaveOutMore = (name: string, path: string, isFolder: boolean) =>
      leaveOut(name, path) ?? (isFolder && isIgnored(path, true) ? "generated" : undefined);
    return skillOf(dir, openTree(dir, leaveOutMore, options));
  }
}

/** Makes a skill of files that are already in memory. */
export function skillFromFiles(folder: string, tree: FileTree): Skill {
  const entry = findEntry([...tree.keys()]);
  if (!entry) throw new CoachError("input", `${folder} has no SKILL.md.`);
  const text = textOf(tree, entry);
  if (text.includes("\0") || hasUtf16Mark(tree.get(entry)?.content ?? Buffer.alloc(0))) {
    throw new CoachError(
      "input",
      `${folder}/${entry} is not UTF-8, so no agent can read it. Save it as UTF-8.`,
    );
  }
  if (text.length > limits.entryMegabytes * 2 ** 20) {
    throw new CoachError("input", `${folder}/${entry} is larger than ${limits.entryMegabytes} MB.`);
  }
  const frontmatter = frontmatterBlockOf({ files: tree, entry });
  if (frontmatter.error?.beyondLimit) {
    throw new CoachError(
      "input",
      `The frontmatter of ${folder}/${entry} ${frontmatter.error.message}, which is over the limit.`,
    );
  }
  const loaded = frontmatter.placement === "first" ? frontmatter : undefined;
  // An eval.yaml at the top keeps its graders and fixtures beside it, and they hold answers too.
  const evalPath = tree.has("eval.yaml")
    ? /^(evals|graders|fixtures|solutions?|tasks)\/|^(eval|trigger_tests)\.yaml$/i
    : /^evals\//i;
  const files = new Map<string, TreeFile>();
  const evals = new Map<string, TreeFile>();
  for (const [path, file] of tree) (evalPath.test(path) ? evals : files).set(path, file);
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
    files,
    evals,
    skipped: [],
  };
}
