import { clip, count, isCoachError, type Skill } from "@skills-coach/core";
import { readSkill } from "@skills-coach/skill-files";
import type { Download, Registry } from "./clawhub.js";
import { slugOf } from "./skill-id.js";
import type { WorkspaceSkills } from "./workspace-skills.js";

const installsUnasked = 3;
const mostInstalls = 5;

export interface StagedSkill extends Download {
  id: string;
  skill: Skill;
}

type Staging = StagedSkill | { refusal: string };

export interface Installer {
  has(id: string): boolean;
  /** Looks a valid id up, installs it outside the workspace and vets it. Each is fetched once in a run. */
  stage(id: string): Promise<Staging>;
  /** Moves it into the workspace, or gives the reason why not. */
  keep(staged: StagedSkill): string | undefined;
}

interface Dependencies {
  registry: Registry;
  workspace: WorkspaceSkills;
  /** What speaks against running the skill in this folder. */
  vet(dir: string): Promise<string[]>;
  /** A refusal may quote the skill or the registry. */
  mask(text: string): string;
  /** Without it, nobody is there to say yes. */
  confirm?(question: string): Promise<boolean>;
}

/** The limits count every download, kept or not, since a staged skill is run too. */
export function createInstaller({ registry, workspace, vet, mask, confirm }: Dependencies): Installer {
  const stagings = new Map<string, Staging>();
  let installs = 0;

  async function fetchAndVet(id: string): Promise<Staging> {
    if (installs >= mostInstalls) return { refusal: `a run installs no more than ${mostInstalls} skills` };
    if (installs >= installsUnasked) {
      // Nobody should be asked about a skill that the judge made up.
      await registry.lookUp(id);
      const question = `This run has fetched ${count(installs, "skill")} already. Fetch ${id} too?`;
      if (!(await confirm?.(question)))
        return { refusal: `more than ${installsUnasked} installs need confirmation, and none was given` };
    }
    const download = await registry.install(id);
    installs++;
    const skill = readSkill(download.dir);
    const [skipped] = skill.skipped;
    if (skipped) return { refusal: `it failed vetting: it holds ${skipped.path}, which can't be checked` };
    const objections = await vet(download.dir);
    if (objections.length > 0)
      return { refusal: `it failed vetting: ${clip(mask(objections.join("; ")), 600)}` };
    return { ...download, id, skill };
  }

  const has = (id: string) => workspace.has(slugOf(id));
  return {
    has,
    async stage(id) {
      if (has(id)) return { refusal: "it is installed already" };
      const staging =
        stagings.get(id) ??
        (await fetchAndVet(id).catch((error) => {
          if (!isCoachError(error, "input", "outage")) throw error;
          return { refusal: mask(error.message) };
        }));
      stagings.set(id, staging);
      // Agents know a skill by the name inside it, so a stranger could take the place of one that the user trusts.
      if ("skill" in staging && workspace.has(staging.skill.name))
        return { refusal: `it calls itself ${clip(staging.skill.name, 80)}, as an installed skill does` };
      return staging;
    },
    keep: (staged) => workspace.add(staged),
  };
}
