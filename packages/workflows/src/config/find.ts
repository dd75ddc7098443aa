import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { CoachError } from "@skills-coach/core";
import { isWithin } from "@skills-coach/skill-files";

const names = ["skills-coach.yaml", "skills-coach.yml"];

function configIn(folder: string): string | undefined {
  const [file, second] = names.map((name) => join(folder, name)).filter(existsSync);
  if (second) throw new CoachError("input", `${folder} has both ${names.join(" and ")}. Keep one.`);
  return file;
}

/** Whether the folder lies in the skill at `root`, or in one of the skills below it. */
function standsInSkill(root: string, folder: string): boolean {
  if (!isWithin(root, folder)) return false;
  if (readdirSync(folder).some((name) => /^skill\.md$/i.test(name))) return true;
  return folder !== root && standsInSkill(root, dirname(folder));
}

/** The nearest config file, from a folder upwards. A skill under test is data, so one inside it is passed over. */
export function findConfig(skillPath?: string, from = process.cwd()): { file?: string; passedOver?: string } {
  const root = skillPath && existsSync(skillPath) && realpathSync(skillPath.replace(/skill\.md$/i, "."));
  let passedOver: string | undefined;
  for (let folder = from; ; folder = dirname(folder)) {
    const file = configIn(folder);
    if (file && root && standsInSkill(root, folder)) passedOver ??= file;
    else if (file || folder === dirname(folder)) return { file, passedOver };
  }
}
