import {
  type Capabilities,
  clip,
  count,
  type Model,
  oneLine,
  type Skill,
  type StageContext,
  shuffled,
  type Task,
  type TaskKind,
  unique,
} from "@skills-coach/core";
import { ask } from "@skills-coach/models";
import { planKinds, type SamplerSettings, type Split, taskId } from "./mix.js";
import { clusters, isNearDuplicate } from "./similarity.js";
import { findFault, readDraft, type TrySolution } from "./validate-draft.js";
import { writeTasksPrompt } from "./write-tasks-prompt.js";

export interface Sampler {
  /** The first `total` tasks of a split, or as many sound and distinct ones as could be had. */
  draw(split: Split, total: number): Promise<Task[]>;
}

const batchSize = 5;

/** Deals the author's tasks to the two splits in proportion, and keeps near-duplicates on one side. */
function deal(
  tasks: readonly Task[],
  settings: SamplerSettings,
  isSpent: (task: Task) => boolean,
): Record<Split, Task[]> {
  const dealt: Record<Split, Task[]> = { train: [], test: [] };
  for (const group of shuffled(clusters(tasks), settings.seed)) {
    const trainIsBehind = dealt.train.length * settings.test <= dealt.test.length * settings.train;
    const trains = group.some(isSpent) || (trainIsBehind && dealt.train.length < settings.train);
    dealt[trains ? "train" : "test"].push(...group);
  }
  return dealt;
}

/** The planned kinds that are still open. A task of a kind with no place left takes the first place. */
function openKinds(plan: TaskKind[], have: readonly Task[]): TaskKind[] {
  const open = [...plan];
  for (const { kind } of have) open.splice(Math.max(0, open.indexOf(kind)), 1);
  return open;
}

/** Hands out the author's tasks first, and has the model write the rest. */
export function createSampler(
  input: {
    skill: Skill;
    capabilities: Capabilities;
    authored: readonly Task[];
    /** Whether the agent can run commands and write files. */
    hasTools: boolean;
    /** Whether a task has informed an edit before, and so can never be a test again. */
    isSpent?(task: Task): boolean;
    settings: SamplerSettings;
  },
  deps: { model: Model | null; trySolution: TrySolution } & StageContext,
): Sampler {
  const { settings, isSpent = () => false } = input;
  const pools = deal(input.authored, settings, isSpent);
  const rejections: string[] = [];
  let exhausted = false;
  const everyTask = () => [...pools.train, ...pools.test];

  async function writeBatch(model: Model, split: Split, kinds: TaskKind[]): Promise<void> {
    // A weak model copies what it is shown, so it sees no task of the other split.
    const existing = shuffled(pools[split], settings.seed + rejections.length)
      .slice(0, 40)
      .map(({ prompt }) => clip(oneLine(prompt), 120));
    const prompt = writeTasksPrompt({ ...input, kinds, existing, rejections: unique(rejections).slice(-4) });
    const reply = await ask(model, prompt, { temperature: settings.temperature, signal: deps.signal });
    if (!reply) rejections.push("the reply was not usable JSON");
    for (const [index, kind] of kinds.entries()) {
      const written = reply?.tasks[index];
      if (!written) return;
      const draft = readDraft(written, kind);
      if (typeof draft === "string") rejections.push(draft);
      else if (
        everyTask().some((other) => isNearDuplicate(draft.task, other)) ||
        (split === "test" && isSpent(draft.task))
      )
        rejections.push("it repeated another task");
      else {
        const fault = await findFault(draft.task, draft.solution, deps.trySolution);
        if (fault) rejections.push(fault);
        else pools[split].push(draft.task);
      }
    }
  }

  async function fill(model: Model, split: Split, total: number): Promise<void> {
    const plan = planKinds(split, total, settings.boundaryTypes);
    const batches = Math.ceil((total - pools[split].length) / batchSize);
    let barren = 0;
    for (let left = batches * 2 + 1; left > 0 && barren < 2 && pools[split].length < total; left--) {
      const before = pools[split].length;
      deps.onEvent?.({ type: "progress", remaining: Math.ceil((total - before) / batchSize) });
      await writeBatch(model, split, openKinds(plan, pools[split]).slice(0, batchSize));
      deps.onEvent?.({ type: "step" });
      barren = pools[split].length === before ? barren + 1 : 0;
    }
    if (pools[split].length >= total) return;
    exhausted ||= split === "test";
    const last = rejections.at(-1) ? ` The last draft was turned down because ${rejections.at(-1)}.` : "";
    const message = `Only ${pools[split].length} of ${count(total, `${split} task`)} could be made sound and distinct.${last}`;
    deps.onEvent?.({ type: "notice", message });
  }

  return {
    async draw(split, total) {
      if (deps.model && !exhausted && pools[split].length < total) await fill(deps.model, split, total);
      return pools[split].slice(0, total).map((task, index) => ({ ...task, id: taskId(split, index) }));
    },
  };
}
