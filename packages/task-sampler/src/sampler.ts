import {
  type Attempt,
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
import { deal } from "./deal.js";
import { planKinds, type SamplerSettings, type Split, taskId } from "./mix.js";
import { isNearDuplicate } from "./similarity.js";
import { findFault, readDraft, type TrySolution } from "./validate-draft.js";
import { writeTasksPrompt } from "./write-tasks-prompt.js";

export interface Sampler {
  /** The training tasks to start with: the author's, topped up by the model if those are too few. */
  training(): Promise<Task[]>;
  /** The first `total` tasks of a split, or as many sound and distinct ones as could be had. */
  draw(split: Split, total: number): Promise<Task[]>;
  /** The most sealed tasks that this run can have. Infinity when a model may write them. */
  mostSealed: number;
  /**
   * Up to `amount` new training tasks, harder than `around` and close to what failed there. None when the author
   * has enough cases, the user fixed their number, or the model can write no more.
   */
  harder(around: readonly Attempt[], amount: number): Promise<Task[]>;
}

const batchSize = 5;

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
  const dealt = deal(input.authored, settings, isSpent);
  const pools = { train: [...dealt.train], test: [...dealt.sealed] };
  let hardened: readonly Attempt[] = [];
  const rejections: string[] = [];
  let exhausted = false;
  const everyTask = () => [...pools.train, ...pools.test, ...dealt.heldBack];

  async function writeBatch(model: Model, split: Split, kinds: TaskKind[]): Promise<void> {
    // A weak model copies what it is shown, so it sees no task of the other split.
    const existing = shuffled(pools[split], settings.seed + rejections.length)
      .slice(0, 40)
      .map(({ prompt }) => clip(oneLine(prompt), 120));
    const prompt = writeTasksPrompt({
      ...input,
      kinds,
      existing,
      hardened,
      rejections: unique(rejections).slice(-4),
    });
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

  /** How far the model may fill a side up. */
  function mostOf(split: Split): number {
    const authored = (split === "train" ? dealt.train : dealt.sealed).length;
    if (!deps.model) return authored;
    if (!dealt.enough) return Number.POSITIVE_INFINITY;
    return Math.max(authored, settings.fixed?.[split] ? settings[split] : 0);
  }

  async function draw(split: Split, total: number): Promise<Task[]> {
    const wanted = Math.min(total, mostOf(split));
    if (deps.model && !exhausted && pools[split].length < wanted) await fill(deps.model, split, wanted);
    return pools[split].slice(0, total).map((task, index) => ({ ...task, id: taskId(split, index) }));
  }

  return {
    draw,
    mostSealed: mostOf("test"),
    training: () =>
      draw("train", settings.fixed?.train ? settings.train : Math.max(settings.train, dealt.train.length)),
    async harder(around, amount) {
      if (dealt.enough || settings.fixed?.train) return [];
      hardened = around;
      const before = pools.train.length;
      return (await draw("train", before + amount)).slice(before);
    },
  };
}
