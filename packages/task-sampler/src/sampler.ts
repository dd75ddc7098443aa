import {
  type Attempt,
  count,
  type Model,
  range,
  type StageContext,
  type Task,
  type TaskKind,
} from "@skills-coach/core";
import { deal } from "./deal.js";
import { planKinds, type SamplerSettings, type Split, taskId } from "./mix.js";
import type { TrySolution } from "./validate-draft.js";
import type { Aim, Slot } from "./write-tasks-prompt.js";
import { createWriter, type WriterInput } from "./writer.js";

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

/** The writer is given up on after this many replies in a row with no sound draft. */
const mostBarrenReplies = 3;
const tasksPerReply = 5;
const hardSlot: Slot = { kind: "advanced", hard: true };

/** The planned kinds that are still open. A task of a kind with no place left takes the first place. */
function openKinds(plan: TaskKind[], have: readonly Task[]): TaskKind[] {
  const open = [...plan];
  for (const { kind } of have) open.splice(Math.max(0, open.indexOf(kind)), 1);
  return open;
}

/** Hands out the author's tasks first, and has the model write the rest. */
export function createSampler(
  input: WriterInput & { authored: readonly Task[]; settings: SamplerSettings },
  deps: { model: Model | null; trySolution: TrySolution } & StageContext,
): Sampler {
  const { settings } = input;
  const { model, onEvent } = deps;
  const dealt = deal(input.authored, settings, input.isSpent);
  const pools = { train: [...dealt.train], test: [...dealt.sealed] };
  const authored = { train: dealt.train, test: [...dealt.sealed, ...dealt.heldBack] };
  const writer =
    model && createWriter({ ...input, authored, temperature: settings.temperature }, { ...deps, model });
  const exhausted = new Set<Split>();
  const hardTasks: Task[] = [];
  const numbered = (split: Split) =>
    pools[split].map((task, index) => ({ ...task, id: taskId(split, index) }));

  /** How far the model may fill a side up. */
  function mostOf(split: Split): number {
    const own = (split === "train" ? dealt.train : dealt.sealed).length;
    if (!writer) return own;
    if (!dealt.enough) return Number.POSITIVE_INFINITY;
    return Math.max(own, settings.fixed?.[split] ? settings[split] : 0);
  }

  function openSlots(split: Split, total: number): Slot[] {
    const pool = pools[split];
    // Sealed tasks follow the training tasks in difficulty. Every third stays as planned, to show harm elsewhere.
    const isHard = (place: number) => split === "test" && hardTasks.length > 0 && place % 3 !== 2;
    return openKinds(planKinds(split, total, settings.boundaryTypes), pool).map((kind, index) =>
      isHard(pool.length + index) ? hardSlot : { kind, hard: false },
    );
  }

  async function fill(split: Split, total: number, slots: () => Slot[], aim?: Aim): Promise<void> {
    const pool = pools[split];
    if (!writer || exhausted.has(split) || pool.length >= total) return;
    let barren = 0;
    // On average a reply has to bring one task.
    let repliesLeft = total - pool.length + mostBarrenReplies - 1;
    while (pool.length < total && barren < mostBarrenReplies && repliesLeft-- > 0) {
      onEvent?.({ type: "progress", remaining: Math.ceil((total - pool.length) / tasksPerReply) });
      const written = await writer.write(split, slots(), aim);
      onEvent?.({ type: "step" });
      pool.push(...written);
      barren = written.length === 0 ? barren + 1 : 0;
    }
    if (pool.length >= total) return;
    exhausted.add(split);
    const reason = writer.lastRejection(split);
    const last = reason ? ` The last draft was turned down because ${reason}.` : "";
    const message = `Only ${pool.length} of ${count(total, `${split} task`)} could be made sound and distinct.${last}`;
    onEvent?.({ type: "notice", message });
  }

  async function draw(split: Split, total: number): Promise<Task[]> {
    const wanted = Math.min(total, mostOf(split));
    await fill(split, wanted, () => openSlots(split, wanted), { levelWith: hardTasks });
    return numbered(split).slice(0, total);
  }

  async function harder(around: readonly Attempt[], amount: number): Promise<Task[]> {
    if (dealt.enough || settings.fixed?.train) return [];
    const before = pools.train.length;
    const total = before + amount;
    await fill("train", total, () => range(total - pools.train.length).map(() => hardSlot), {
      beyond: around,
    });
    const written = numbered("train").slice(before);
    hardTasks.push(...written);
    return written;
  }

  const trainingSize = settings.fixed?.train ? settings.train : Math.max(settings.train, dealt.train.length);
  return { training: () => draw("train", trainingSize), draw, mostSealed: mostOf("test"), harder };
}
