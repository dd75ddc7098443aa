import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, parseJsonInput, type Skill, type StageContext } from "@skills-coach/core";
import { decode, findSkills, readSkill, wholeTree, writeTree } from "@skills-coach/skill-files";
import { lockFile, lockSchema } from "./clawhub.js";
import type { StagedSkill } from "./installer.js";

export interface WorkspaceSkills {
  /** What the agent answers with, the skills kept in this run included. */
  skills: readonly Skill[];
  /** By folder or by name. */
  has(name: string): boolean;
  /** Gives the reason if it can't. */
  add(staged: StagedSkill): string | undefined;
}

interface Places {
  workspace: string;
  /** In the workspace, by precedence. New skills go into the first. */
  folders: readonly [string, ...string[]];
  /** Folders of skills that the agent has from elsewhere. Those are neither installed again nor tested. */
  elsewhere: readonly string[];
}

const skillsIn = (folders: readonly string[]) =>
  folders.filter(existsSync).flatMap((folder) => findSkills([folder]).filter(({ parent }) => !parent));

/** So that `clawhub list` and `clawhub update` know the skill. */
function addToLock(workspace: string, { id, lockEntry }: StagedSkill, scratch: string): void {
  const file = join(workspace, lockFile);
  const existing = [file, join(workspace, ".clawdhub/lock.json")].find(existsSync);
  const lock = existing
    ? parseJsonInput(lockSchema, decode(readFileSync(existing)), existing)
    : { version: 1, skills: {} };
  const draft = join(scratch, "lock.json");
  writeFileSync(
    draft,
    `${JSON.stringify({ ...lock, skills: { ...lock.skills, [id]: lockEntry } }, null, 2)}\n`,
  );
  renameSync(draft, file);
}

export function openWorkspaceSkills(places: Places, { onEvent }: StageContext = {}): WorkspaceSkills {
  const { workspace, folders, elsewhere } = places;
  const skills: Skill[] = [];
  const names = new Set<string>();
  const has = (name: string) => names.has(name.toLowerCase());
  const remember = (...known: string[]) => {
    for (const name of known) names.add(name.toLowerCase());
  };

  for (const { path } of skillsIn(folders.map((folder) => join(workspace, folder)))) {
    try {
      const skill = readSkill(path);
      // Grouped skills may share a folder's name, and here they are laid side by side.
      const folder = has(skill.folder) ? `${skill.folder}-${skills.length}` : skill.folder;
      if (!skills.some(({ name }) => name === skill.name)) skills.push({ ...skill, folder });
      remember(skill.name);
    } catch (error) {
      onEvent?.({ type: "notice", message: `The agent answers without one skill: ${messageOf(error)}` });
    }
    remember(basename(path));
  }
  remember(...skillsIn(elsewhere).map(({ path }) => basename(path)));

  function add(staged: StagedSkill): string | undefined {
    const { id, skill } = staged;
    const target = join(workspace, folders[0], id);
    if (lstatSync(target, { throwIfNoEntry: false })) return `${join(folders[0], id)} exists already`;
    for (const path of [target, join(workspace, lockFile)]) mkdirSync(dirname(path), { recursive: true });
    // Written from memory, so that it is what was vetted, and renamed, so that no agent sees half of it.
    const scratch = mkdtempSync(join(workspace, `${lockFile}.`));
    try {
      writeTree(join(scratch, "skill"), wholeTree(skill));
      renameSync(join(scratch, "skill"), target);
      skills.push(skill);
      remember(skill.name, skill.folder);
      addToLock(workspace, staged, scratch);
    } catch (error) {
      if (!skills.includes(skill)) return `it could not be moved into the workspace: ${messageOf(error)}`;
      onEvent?.({ type: "notice", message: `clawhub won't list ${id}. ${messageOf(error)}` });
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  return { skills, has, add };
}
