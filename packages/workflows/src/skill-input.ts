import { join } from "node:path";
import { CoachError, lineAt, type Skill } from "@skills-coach/core";
import { isGranted, isUtf8Text, readSkill, textOf, wholeTree } from "@skills-coach/skill-files";
import { secretsIn } from "@skills-coach/skill-reviewer";
import type { CoachOptions } from "./options.js";
import { knownSecrets } from "./secrets.js";

type Options = Pick<CoachOptions, "config" | "env" | "onEvent">;

/** Refuses a skill that holds a secret, since its files go to models, workspaces and run folders. */
export function refuseSecrets(skill: Skill, place: string, options: Options): void {
  const known = knownSecrets(options).filter(({ length }) => length >= 8);
  const tree = wholeTree(skill);
  const fromVariables = [...tree].flatMap(([file, { content }]) =>
    known
      .filter((value) => content.includes(value))
      .map((value) => ({ file, line: lineAt(textOf(tree, file), textOf(tree, file).indexOf(value)) })),
  );
  const found = [...secretsIn(skill), ...fromVariables].find(
    ({ file }) => !isGranted(file, options.config.sandbox.files),
  );
  if (!found) return;
  throw new CoachError(
    "input",
    `${join(place, found.file)}:${found.line} holds a secret, so the skill is not run, copied or sent. Remove the secret, have git ignore the file, or list the file under sandbox.files to use it as it is.`,
  );
}

/** Reads a skill that is to be run, copied or sent: without its private files, and only if the rest holds no secret. */
export function readSkillToUse(path: string, options: Options): Skill & { dir: string } {
  const notice = (message: string) => options.onEvent?.({ type: "notice", message });
  const skill = readSkill(path, { granted: options.config.sandbox.files });
  refuseSecrets(skill, skill.dir, options);
  for (const { path: left, cause, reason } of skill.skipped) {
    const advice = cause === "left-out" ? " To use it, list it under sandbox.files." : "";
    if (reason !== "generated") notice(`${left} is left out of the copy: ${reason}.${advice}`);
  }
  if (!isUtf8Text(skill.files.get(skill.entry)?.content ?? Buffer.alloc(0)))
    notice(
      `${skill.entry} is not UTF-8, which agents expect. It can't be repaired or improved until you save it as UTF-8.`,
    );
  return skill;
}
