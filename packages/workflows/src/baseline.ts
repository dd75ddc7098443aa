import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { CoachError, oneLine, type Skill } from "@skills-coach/core";
import {
  askGit,
  gitGuards,
  isEnvFile,
  makeScratch,
  readCopy,
  readSkill,
  skillFromFiles,
  withoutFilters,
} from "@skills-coach/skill-files";

/** Checks a folder out of git into `scratch`, with an index of its own, so the user's checkout is not touched. */
export async function checkOut(folder: string, ref: string, scratch: string): Promise<string> {
  const { execa } = await import("execa");
  const git = execa({ cwd: folder, env: { GIT_INDEX_FILE: join(scratch, "index") } });
  const tree = await git`git ${gitGuards} rev-parse --verify --end-of-options ${`${ref}:./`}`;
  const { stdout: gitDir } = await git`git ${gitGuards} rev-parse --absolute-git-dir`;
  await git`git ${gitGuards} read-tree ${tree.stdout}`;
  const unfiltered = withoutFilters(folder);
  // A skill's name is held against its folder's.
  const name = basename(folder);
  await git({
    cwd: scratch,
  })`git ${gitGuards} ${unfiltered} --git-dir ${gitDir} --work-tree ${scratch} checkout-index --all --prefix ${`copy/${name}/`}`;
  return join(scratch, "copy", name);
}

async function readFromGit(skillDir: string, ref: string): Promise<Skill> {
  const scratch = makeScratch();
  try {
    // What git tracks is in use, whatever its .gitignore says.
    const { files, evals } = readCopy(await checkOut(skillDir, ref, scratch));
    return skillFromFiles(
      basename(skillDir),
      new Map([...files, ...evals].filter(([path]) => !isEnvFile(basename(path)))),
    );
  } catch (error) {
    const cause = oneLine(Object(error).stderr || "it holds no SKILL.md there");
    throw new CoachError(
      "input",
      `--against ${ref} is neither a folder nor a git ref that holds this skill (${cause}).`,
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Another version of a skill, from a folder or a git ref. It is installed under the same folder name. */
export async function readBaseline(
  skill: Skill & { dir: string },
  against: string,
  granted?: string[],
): Promise<Skill> {
  const other = existsSync(against) ? readSkill(against, { granted }) : await readFromGit(skill.dir, against);
  return { ...other, folder: skill.folder, name: other.name === other.folder ? skill.name : other.name };
}

/** False for a skill that is new since `against`. True also if `against` names nothing, which is reported elsewhere. */
export function holdsSkill(skillDir: string, against: string): boolean {
  if (existsSync(against)) return true;
  const names = askGit(skillDir, ["ls-tree", "--name-only", "--end-of-options", against, "./"]);
  return names === null || /^skill\.md$/im.test(names);
}
