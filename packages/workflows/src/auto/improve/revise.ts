import { CoachError, type Edit, isCoachError, type Skill, type SkillReview } from "@skills-coach/core";
import { damageFinder } from "@skills-coach/failure-analyzer";
import { ask } from "@skills-coach/models";
import { applyEdits, isUtf8Text, levelOf, locate } from "@skills-coach/skill-files";
import type { CoachOptions } from "../../options.js";
import { prepare } from "../../prepare.js";
import { inSession } from "../../session.js";
import { revisePrompt } from "./revise-prompt.js";

const install = /\b(?:pip3?|pipx|uv|npm|pnpm|yarn|brew|apt|apt-get) (?:install|add|i) ([^\n`#&|;]+)/g;
const keyName = /\b[A-Z][A-Z\d_]*_(?:KEY|TOKEN|SECRET)\b/g;

/** A package or a key that the new text calls for, and that nothing in the skill knows of. */
function findInventedNeed(text: string, skill: Skill, packages: readonly string[]): string | undefined {
  const contents = [...skill.files.values()].filter(({ content }) => isUtf8Text(content));
  const known = [...contents.map(({ content }) => content), ...packages, ...skill.files.keys()]
    .join("\n")
    .toLowerCase();
  const installed = [...text.matchAll(install)].flatMap(([, list = ""]) =>
    list.split(/\s+/).flatMap((word) => /^["']?(@?\w[\w./-]*\w)/.exec(word)?.[1] ?? []),
  );
  return [...installed, ...(text.match(keyName) ?? [])].find((name) => !known.includes(name.toLowerCase()));
}

/** Has the model answer the review's points in the Markdown. Gives null for an answer that invents or breaks something. */
export async function revise(review: SkillReview, options: CoachOptions) {
  const { signal, onEvent } = options;
  const { skill, models, commands, inspect, capabilities } = await prepare({
    ...options,
    onEvent: undefined,
  });
  return inSession({ skill, models, runsCommands: commands.length > 0 }, options, async (session) => {
    const reply =
      session.model && (await ask(session.model, revisePrompt(skill, review), { temperature: 0, signal }));
    if (!reply?.revisions.length) return null;
    try {
      const edits = reply.revisions.map(({ file, passage, replacement: text }): Edit => {
        if (levelOf(file) !== "markdown") throw new CoachError("input", `${file} is not Markdown.`);
        return { type: "splice", file, text, ...locate(skill, file, passage) };
      });
      const packages = capabilities.scripts.flatMap(({ dependencies }) =>
        dependencies.flatMap((need) => need.package ?? []),
      );
      const invented = findInventedNeed(
        reply.revisions.map(({ replacement }) => replacement).join("\n"),
        skill,
        packages,
      );
      if (invented) throw new CoachError("input", `It calls for ${invented}, which the skill does not use.`);
      const revised = applyEdits(skill, edits);
      const damage = await damageFinder(skill, commands, { inspect, rollout: session.testing, signal })(
        revised,
      );
      if (damage) throw new CoachError("input", damage);
      return { before: skill, after: revised, summary: reply.summary };
    } catch (error) {
      if (!isCoachError(error, "input")) throw error;
      onEvent?.({ type: "note", message: `The answer to the review is dropped. ${error.message}` });
      return null;
    }
  });
}
