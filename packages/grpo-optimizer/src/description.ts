import {
  type Model,
  mean,
  oneLine,
  percent,
  phrases,
  type RunRollout,
  type SearchStep,
  type Skill,
  type StageContext,
  settleAll,
  type Task,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { applyEdits, readFrontmatter, textOf } from "@skills-coach/skill-files";
import { descriptionPrompt } from "./description-prompt.js";

const mostRewrites = 4;
/** Longer ones are off the Agent Skills standard, and some agents refuse them. */
const longest = 1024;

function withDescription(skill: Skill, description: string): Skill | undefined {
  const entry = readFrontmatter(textOf(skill.files, skill.entry)).entries.find(
    ({ key }) => key === "description",
  );
  const edited =
    entry &&
    applyEdits(skill, [
      {
        type: "splice",
        file: skill.entry,
        start: entry.start,
        end: entry.end,
        text: JSON.stringify(description),
      },
    ]);
  return edited?.description === description ? edited : undefined;
}

function refuse(description: string, tasks: readonly Task[], tried: string[]): string | undefined {
  if (description === "" || description.length > longest) return `It must have 1 to ${longest} characters.`;
  if (tried.includes(description)) return "It was tried before.";
  const own = phrases(description, 7);
  return tasks.some(({ prompt }) => [...phrases(prompt, 7)].some((phrase) => own.has(phrase)))
    ? "It quotes a trigger case."
    : undefined;
}

/**
 * Rewrites the description until the training cases trigger as they should. `rollout` scores a case 1 when
 * it does. Held-out cases are never passed in, so they can judge the result afterwards.
 */
export async function optimizeDescription(
  input: { skill: Skill; tasks: readonly Task[]; temperature: number },
  deps: { model: Model; rollout: RunRollout; shouldStop?(): string | undefined } & StageContext,
): Promise<{ skill: Skill; steps: SearchStep[] }> {
  const { tasks, temperature } = input;
  /** A case that is right gets one trial, and one that is wrong a second. */
  async function measure(skill: Skill) {
    deps.onEvent?.({ type: "progress", remaining: tasks.length });
    const rows = await settleAll(
      tasks.map(async (task) => {
        const first = await deps.rollout(skill, task, 0);
        const rollouts = first.score === 1 ? [first] : [first, await deps.rollout(skill, task, 1)];
        return { task, loaded: first.skillLoaded, scores: rollouts.flatMap(({ score }) => score ?? []) };
      }),
    );
    const scored = rows.filter(({ scores }) => scores.length > 0);
    return {
      skill,
      score: mean(scored.map(({ scores }) => mean(scores))),
      wrong: scored.filter(({ scores }) => !scores.includes(1)),
    };
  }

  let best = await measure(input.skill);
  const steps: SearchStep[] = [];
  const tried = [input.skill.description];
  for (let round = 1; round <= mostRewrites && best.wrong.length > 0 && !deps.shouldStop?.(); round++) {
    const prompts = (loaded: boolean) =>
      best.wrong.filter((row) => row.loaded === loaded).map(({ task }) => oneLine(task.prompt));
    const seen = {
      missed: prompts(false),
      falseAlarms: prompts(true),
      tried: tried.filter((text) => text !== best.skill.description),
    };
    const text = oneLine(
      (await ask(deps.model, descriptionPrompt(best.skill, seen), { temperature, signal: deps.signal }))
        ?.description ?? "",
    );
    const refusal = refuse(text, tasks, tried);
    const edited = refusal ? undefined : withDescription(input.skill, text);
    const result = edited && (await measure(edited));
    const kept = result !== undefined && result.score > best.score;
    const reason = result
      ? `It got ${percent(result.score)} of the training cases right, against ${percent(best.score)}.`
      : (refusal ?? "It does not fit the frontmatter.");
    steps.push({
      round,
      domain: "description",
      action: "modify",
      taskIds: best.wrong.map(({ task }) => task.id),
      text,
      kept,
      reason,
    });
    tried.push(text);
    if (kept) best = result;
  }
  return { skill: best.skill, steps };
}
