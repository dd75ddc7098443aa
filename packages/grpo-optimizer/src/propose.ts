import {
  type Attempt,
  isCoachError,
  type Lesson,
  oneLine,
  type ScoredRollout,
  type Task,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { refuse } from "./guards.js";
import { applyChange, type Change, isAnchor } from "./library.js";
import { type Reflection, reflectPrompt } from "./reflect-prompt.js";
import type { Search } from "./search.js";

export interface Candidate {
  change: Change;
  library: Lesson[];
}

const longestAnchor = 600;
const mostOutages = 3;

function toChange({ skill, library }: Search, task: Task, reply: Reflection): Change {
  const named = reply.operation === "add" ? [] : library.filter(({ id }) => reply.ids?.includes(id));
  let operation: Change["operation"] = named.length > 1 ? "merge" : "modify";
  if (reply.operation === "delete") operation = "delete";
  if (named.length === 0) operation = "add";
  const passage = reply.replaces?.trim() ?? "";
  const staying = library.filter((lesson) => !named.includes(lesson));
  // A lesson takes the place of a sentence or two, never of a heading or a code block.
  const anchored =
    passage.length <= longestAnchor && !/^#|```/m.test(passage) && isAnchor(skill, passage, staying);
  return {
    operation,
    removes: named,
    text: operation === "delete" ? named.map(({ text }) => text).join(" ") : oneLine(reply.lesson),
    replaces: anchored ? passage.replace(/^([-*]|\d+\.) /, "") : null,
    failure: oneLine(reply.diagnosis),
    taskIds: [task.id],
  };
}

export function logChange(
  search: Search,
  { operation, taskIds, text }: Change,
  kept: boolean,
  reason: string,
): void {
  search.log({ action: operation, taskIds, text, kept, reason });
}

/** Reflects on a group of rollouts. Gives a library to try, or nothing if the idea fails before it costs a rollout. */
export async function propose(
  search: Search,
  task: Task,
  group: ScoredRollout[],
  others: Attempt[],
): Promise<Candidate | undefined> {
  const { model, signal, onVariant } = search.deps;
  const skip = (reason: string) =>
    void search.log({ action: "skip", taskIds: [task.id], text: "", kept: false, reason });
  let reply: Reflection | null;
  try {
    reply = await ask(model, reflectPrompt(search, task, group, others), {
      temperature: search.settings.temperature,
      signal,
    });
  } catch (error) {
    if (!isCoachError(error, "outage") || search.outages.push(error.message) >= mostOutages) throw error;
    return skip(error.message);
  }
  if (!reply) return skip("The model gave no usable lesson.");

  const change = toChange(search, task, reply);
  const library = applyChange(search.library, change, `L${search.steps.length + 1}`);
  const refusal = await refuse(search, change, library);
  if (refusal) return void logChange(search, change, false, refusal);
  onVariant?.({ round: search.round, skill: search.render(library) });
  return { change, library };
}
