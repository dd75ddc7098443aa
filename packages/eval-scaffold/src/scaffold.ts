import { lstatSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  type Model,
  type Skill,
  type StageContext,
  type Task,
  type TriggerCase,
  words,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { resolveInside } from "@skills-coach/sandbox";
import { decode } from "@skills-coach/skill-files";
import { isPlaceholder } from "./suite.js";
import { triggersPrompt } from "./triggers-prompt.js";

export const scaffoldFiles = ["evals/evals.json", "evals/triggers.json", "evals/README.md"] as const;

const readme = `# Evals

\`evals.json\` holds requests for an agent, and what its work must satisfy:

- \`checks\` run by rule and cost nothing, such as \`{ "type": "contains", "value": "P1" }\` or \`{ "type": "file_exists", "path": "report.md" }\`.
- \`expectations\` are sentences for a model to judge.
- \`files\` are inputs. Keep them under \`evals/files/\`.

It takes six cases or more to prove that a skill helps.

\`triggers.json\` holds requests that should make an agent load the skill, and near misses that should not.

\`\`\`sh
skills-coach preflight .                             # check these files; runs nothing
skills-coach eval . --agent claude-code              # with the skill against without it
skills-coach eval . --agent claude-code --triggers   # does it load when it should?
\`\`\`
`;

/** Requests that should trigger the skill, and near misses. Repeats and requests in both lists are dropped. */
export async function draftTriggers(
  skill: Skill,
  deps: { model: Model } & StageContext,
): Promise<TriggerCase[]> {
  const reply = await ask(deps.model, triggersPrompt(skill), { temperature: 0.7, signal: deps.signal });
  const normal = (prompt: string) => words(prompt).join(" ");
  function cases(shouldTrigger: boolean, prompts: string[] = [], opposite: string[] = []): TriggerCase[] {
    const usable = prompts.filter(
      (prompt) => !isPlaceholder(prompt) && !opposite.map(normal).includes(normal(prompt)),
    );
    const distinct = new Map(usable.map((prompt) => [normal(prompt), prompt.trim()]));
    return [...distinct.values()].map((prompt, index) => ({
      id: `${shouldTrigger ? "yes" : "no"}-${index + 1}`,
      prompt,
      shouldTrigger,
    }));
  }
  return [
    ...cases(true, reply?.should_trigger, reply?.should_not_trigger),
    ...cases(false, reply?.should_not_trigger, reply?.should_trigger),
  ];
}

/** A generated task as a case of evals.json, without its id. Its input files must be text. */
export function evalCaseOf({ prompt, kind, files, setup, checks }: Task) {
  return {
    kind,
    prompt,
    files: [...files].map(([path, { content }]) => ({ path, content: decode(content) })),
    setup,
    checks: checks.filter(({ type }) => type !== "judge"),
    expectations: checks.flatMap((check) => (check.type === "judge" ? [check.criterion] : [])),
  };
}

function evalsJson(skill: Skill, tasks: readonly Task[]) {
  const evals = tasks.map((task, index) => ({ id: index + 1, ...evalCaseOf(task) }));
  const placeholder = {
    id: 1,
    prompt: "[TODO: a request as a user would type it]",
    files: [],
    checks: [],
    expectations: ["[TODO: something that a right result shows]"],
  };
  return { skill_name: skill.name, evals: evals.length > 0 ? evals : [placeholder] };
}

function triggersJson(triggers: readonly TriggerCase[]) {
  function list(wanted: boolean, placeholder: string) {
    const entries = triggers
      .filter(({ shouldTrigger }) => shouldTrigger === wanted)
      .map(({ id, prompt }) => ({ id, prompt }));
    return entries.length > 0
      ? entries
      : [{ id: wanted ? "yes-1" : "no-1", prompt: `[TODO: ${placeholder}]` }];
  }
  return {
    should_trigger: list(true, "a request that the skill is for"),
    should_not_trigger: list(false, "a request that sounds alike but needs something else"),
  };
}

/** Creates those of the three files that are missing, with placeholders where there are no drafts. */
export function writeScaffold(
  skill: Skill & { dir: string },
  drafts: { tasks: readonly Task[]; triggers: readonly TriggerCase[] },
): { created: string[]; kept: string[] } {
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const contents = [json(evalsJson(skill, drafts.tasks)), json(triggersJson(drafts.triggers)), readme];
  const outcome: { created: string[]; kept: string[] } = { created: [], kept: [] };
  for (const [index, path] of scaffoldFiles.entries()) {
    const file = resolveInside(realpathSync(skill.dir), path);
    const exists =
      lstatSync(file, { throwIfNoEntry: false }) ||
      [...skill.evals.keys()].some((other) => other.toLowerCase() === path.toLowerCase());
    outcome[exists ? "kept" : "created"].push(path);
    if (exists) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents[index] ?? "", { flag: "wx" });
  }
  return outcome;
}
