import {
  type Capabilities,
  clip,
  type Model,
  oneLine,
  type Skill,
  type StageContext,
  type Task,
  unique,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { showMarkdown } from "@skills-coach/skill-files";
import type { DraftForm } from "./draft-schemas.js";
import { findInstalled } from "./installed.js";
import type { Split } from "./mix.js";
import { type Draft, readDraft } from "./read-draft.js";
import { isSameScenario, rewordsAny } from "./scenarios.js";
import { nearDuplicatesAmong } from "./similarity.js";
import { findFault, type TrySolution } from "./validate-draft.js";
import { type Aim, type Slot, writeTasksPrompt } from "./write-tasks-prompt.js";

export interface WriterInput {
  skill: Skill;
  capabilities: Capabilities;
  /** Whether the agent can run commands and write files. */
  hasTools: boolean;
  /** Whether a task has informed an edit before, and so can never be a test again. */
  isSpent?(task: Task): boolean;
}

export interface Writer {
  /** Asks once for the first few of `slots`, and gives the drafts that are sound and new. */
  write(split: Split, slots: readonly Slot[], aim?: Aim): Promise<Task[]>;
  lastRejection(split: Split): string | undefined;
}

/** A model starts with a small batch, so that one that can't write tasks shows it cheaply. */
const batchSizes = { first: 2, proven: 5, simple: 2 };

/** Has a model write tasks. After a reply with no sound draft, it says why and asks in a simpler way. */
export function createWriter(
  input: WriterInput & { authored: Record<Split, readonly Task[]>; temperature: number },
  deps: { model: Model; trySolution: TrySolution } & StageContext,
): Writer {
  const { skill, capabilities, authored, hasTools, isSpent, temperature } = input;
  const skillText = showMarkdown(skill, Number.MAX_SAFE_INTEGER);
  const isNearDuplicate = nearDuplicatesAmong([...authored.train, ...authored.test]);
  const kept: Record<Split, Draft[]> = { train: [], test: [] };
  // A reason may quote its draft, so those of sealed drafts stay apart.
  const rejections: Record<Split, string[]> = { train: [], test: [] };
  const tasksOf = (split: Split) => [...authored[split], ...kept[split].map(({ task }) => task)];
  let installed: string[] | undefined;
  /** Most drafts of some reply in the full form were sound. */
  let isProven = false;
  let fullMisses = 0;
  let asksSimply = false;

  function whyNotNew({ task, scenario }: Draft, split: Split): string | undefined {
    const everyTask = [...tasksOf("train"), ...tasksOf("test")];
    if (everyTask.some((other) => isNearDuplicate(task, other)) || (split === "test" && isSpent?.(task)))
      return "it repeated another task";
    // Training tasks may resemble each other. A sealed task that resembles any other is no fresh evidence.
    const sides: Split[] = split === "test" ? ["train", "test"] : ["test"];
    const isRetold =
      sides.some((side) => kept[side].some((other) => isSameScenario(scenario, other.scenario))) ||
      rewordsAny(task, sides.flatMap(tasksOf), skillText);
    return isRetold ? "it told another task's scenario in other words" : undefined;
  }

  /** What is written for training reaches the optimizer, so its writer is shown nothing that is sealed. */
  function takenScenarios(split: Split): string[] {
    const brief = ({ prompt }: Task) => clip(oneLine(prompt), 120);
    const drafts = split === "test" ? [...kept.test, ...kept.train] : kept.train;
    return [...authored.train.map(brief), ...drafts.map(({ scenario, task }) => scenario || brief(task))];
  }

  function nextRequest(): { form: DraftForm; size: number } {
    if (asksSimply) return { form: "simple", size: batchSizes.simple };
    return { form: hasTools ? "tools" : "chat", size: isProven ? batchSizes.proven : batchSizes.first };
  }

  async function write(split: Split, wanted: readonly Slot[], aim?: Aim): Promise<Task[]> {
    const { form, size } = nextRequest();
    const slots = wanted.slice(0, size);
    if (form === "tools") installed ??= await findInstalled(capabilities, deps.trySolution);
    const prompt = writeTasksPrompt({
      form,
      skill,
      capabilities,
      installed: form === "tools" ? (installed ?? []) : [],
      examples: authored.train,
      slots,
      aim,
      taken: takenScenarios(split),
      rejections: unique(rejections[split].slice(-6)),
    });
    const reply = await ask(deps.model, prompt, { temperature, signal: deps.signal });
    if (!reply?.tasks.length) rejections[split].push("the reply held no usable task");

    const before = kept[split].length;
    for (const [index, { kind }] of slots.entries()) {
      const written = reply?.tasks[index];
      if (!written) break;
      const draft = readDraft(written, kind, skillText);
      if (typeof draft === "string") {
        rejections[split].push(draft);
        continue;
      }
      const fault = whyNotNew(draft, split) ?? (await findFault(draft, skillText, deps.trySolution));
      if (fault) rejections[split].push(fault);
      else kept[split].push(draft);
    }
    const tasks = kept[split].slice(before).map(({ task }) => task);
    if (form !== "simple") {
      isProven ||= tasks.length > slots.length / 2;
      fullMisses += Number(tasks.length === 0);
    }
    // The simple form gives easier tasks, so the full one gets a second chance before it is left for good.
    asksSimply = !isProven && (tasks.length === 0 || fullMisses >= 2);
    return tasks;
  }

  return { write, lastRejection: (split) => rejections[split].at(-1) };
}
