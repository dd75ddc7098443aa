import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix } from "node:path";
import { type FileTree, isCoachError, type Skill, sum, type TreeFile } from "@skills-coach/core";
import { findSecrets } from "@skills-coach/redactor";
import {
  askGit,
  checkoutAround,
  decode,
  isEnvFile,
  isWithin,
  levelOf,
  readSkill,
  readTree,
  realDisk,
  textOf,
} from "@skills-coach/skill-files";

const climbs = /\.\.\/|["']\.\.["']|\.parent\.parent|\.parents\[|dirname.*dirname/;
/** Every command gets its own copy. */
const mostBytes = 10 * 2 ** 20;

/** What a folder would be published with: a skill's own files, or those that the skill's repository tracks. */
function publicFiles(folder: string, repository: string | undefined): FileTree {
  if (existsSync(join(folder, "SKILL.md"))) return readSkill(folder).files;
  if (!repository || !isWithin(repository, folder) || isWithin(repository, homedir())) return new Map();
  const tracked = new Set(askGit(folder, ["ls-files", "-z"])?.split("\0"));
  const isLeftOut = (name: string, path: string, isFolder: boolean) =>
    isFolder ? name === "node_modules" : !tracked.has(path) || isEnvFile(name);
  return readTree(folder, (...entry) => (isLeftOut(...entry) ? "not tracked" : undefined)).files;
}

const holdsSecret = ({ content }: TreeFile) =>
  findSecrets(decode(content), { formatsOnly: true }).some(({ certainty }) => certainty === "sure");

/** The files of the folders beside the skill, and beside its parent, that its scripts reach for. Paths start with `../`. */
export function neighbourFiles(skill: Skill & { dir: string }): FileTree {
  const code = [...skill.files.keys()]
    .filter((path) => levelOf(path) === "code")
    .map((path) => textOf(skill.files, path))
    .filter((text) => climbs.test(text));
  const found = new Map<string, TreeFile>();
  if (code.length === 0) return found;
  const named = new Set(
    code.flatMap(
      (text) => text.match(/(?<=["'/])\w[\w.-]*(?=["'/])|(?<=^\s{0,12}(?:from|import) )\w+/gm) ?? [],
    ),
  );
  const dir = realpathSync(skill.dir);
  const repository = checkoutAround(dir);
  let room = mostBytes;
  for (const [up, own] of [
    ["..", dir],
    ["../..", dirname(dir)],
  ] as const) {
    // A workspace keeps the skill in skills/, whatever its parent is called here.
    const names = realDisk
      .foldersIn(dirname(own))
      .filter((name) => named.has(name) && name !== basename(own) && name !== "skills");
    for (const name of names) {
      const folder = join(dirname(own), name);
      try {
        if (!existsSync(folder) || realpathSync(folder) !== folder) continue;
        const files = [...publicFiles(folder, repository)];
        const bytes = sum(files.map(([, { content }]) => content.length));
        if (bytes > room) continue;
        room -= bytes;
        for (const [path, file] of files) if (!holdsSecret(file)) found.set(posix.join(up, name, path), file);
      } catch (error) {
        // Without it the command can't run here, and says so.
        if (!isCoachError(error, "input")) throw error;
      }
    }
  }
  return found;
}
