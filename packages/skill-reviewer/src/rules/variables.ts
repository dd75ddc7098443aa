import { lineAt } from "@skills-coach/core";
import { textOf } from "@skills-coach/skill-files";
import { ownScripts } from "../own-scripts.js";
import type { Observation, ReviewInput } from "../rule.js";

const namesKey = /(^|_)(API_?KEY|SECRET|TOKEN|PASSWORD|ACCESS_KEY|PRIVATE_KEY)$/;

/** Keys that the scripts read and that no document or settings file of the skill names. */
export function variables(input: ReviewInput): Observation[] {
  const { files } = input.skill;
  const reads = ownScripts(input).flatMap(({ path, environment }) =>
    environment.filter((name) => namesKey.test(name)).map((name) => ({ name, path })),
  );
  if (reads.length === 0) return [];
  const documents = [...files].filter(([path]) =>
    /\.(md|txt|ya?ml|json|toml|example|sample|template)$/i.test(path),
  );
  const isNamed = (name: string) => documents.some(([, { content }]) => content.includes(name));
  // A script that has one documented key often takes another spelling of it as well.
  const covered = new Set(reads.filter(({ name }) => isNamed(name)).map(({ path }) => path));
  const unnamed = reads.filter(({ path }) => !covered.has(path));
  return [...Map.groupBy(unnamed, ({ name }) => name)].map(([name, [first]]) => {
    const file = first?.path ?? "";
    const text = textOf(files, file);
    return {
      rule: "undeclared-variable",
      message: `${file} reads ${name}, which the skill never says to set.`,
      fix: `Say in ${input.skill.entry} what ${name} is and where to get it.`,
      file,
      line: lineAt(text, text.indexOf(name)),
    };
  });
}
