import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin } from "@skills-coach/skill-files";

function real(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    // A session's folder may be gone by now.
    return resolve(path);
  }
}

export function isInside(folder: string, path: string): boolean {
  return isWithin(real(folder), real(path));
}

/** The other checkouts of a repository, which git lists in it. */
function worktreesOf(project: string): string[] {
  const list = join(project, ".git/worktrees");
  if (!isFolder(join(project, ".git")) || !isFolder(list)) return [];
  return readdirSync(list)
    .map((name) => join(list, name, "gitdir"))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .map((file) => dirname(resolve(dirname(file), readFileSync(file, "utf8").trim())));
}

export const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Tells which project a session's folder belongs to. A folder's name alone proves nothing. */
export function projectFinder(projects: readonly string[]): (cwd: string) => string | undefined {
  const roots = projects
    .flatMap((project) => [project, ...worktreesOf(project)].map((root) => ({ project, root })))
    .sort((a, b) => b.root.length - a.root.length);
  const known = new Map<string, string | undefined>();
  return (cwd) => {
    const holds = (root: string) => isInside(root, cwd) || isWithin(root, cwd);
    // A relative folder, or a Windows one read elsewhere, would resolve to where we stand.
    if (!isAbsolute(cwd)) return undefined;
    if (!known.has(cwd)) known.set(cwd, roots.find(({ root }) => holds(root))?.project);
    return known.get(cwd);
  };
}
