import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CoachError, oneLine, type Skill } from "@skills-coach/core";
import { readSkill } from "@skills-coach/skill-files";

/** Checks the skill's folder out of git with an index of its own, so the user's checkout is not touched. */
async function readFromGit(skillDir: string, ref: string): Promise<Skill> {
  const { execa } = await import("execa");
  const scratch = mkdtempSync(join(tmpdir(), "skills-coach-"));
  const git = execa({ cwd: skillDir, env: { GIT_INDEX_FILE: join(scratch, "index") } });
  try {
    const tree = await git`git rev-parse --verify --end-of-options ${`${ref}:./`}`;
    const { stdout: gitDir } = await git`git rev-parse --absolute-git-dir`;
    await git`git read-tree ${tree.stdout}`;
    await git({
      cwd: scratch,
    })`git --git-dir ${gitDir} --work-tree ${scratch} checkout-index --all --prefix skill/`;
    return readSkill(join(scratch, "skill"));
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
export async function readBaseline(skill: Skill & { dir: string }, against: string): Promise<Skill> {
  const other = existsSync(against) ? readSkill(against) : await readFromGit(skill.dir, against);
  return { ...other, folder: skill.folder, name: other.name === other.folder ? skill.name : other.name };
}

/** False for a skill that is new since `against`. True also if `against` names nothing, which is reported elsewhere. */
export async function holdsSkill(skillDir: string, against: string): Promise<boolean> {
  if (existsSync(against)) return true;
  const { execa } = await import("execa");
  const git = execa({ cwd: skillDir, reject: false });
  const { failed, stdout } = await git`git ls-tree --name-only --end-of-options ${against} ./`;
  return failed || /^skill\.md$/im.test(stdout);
}
