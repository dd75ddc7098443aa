import { mean, shuffled, type Task } from "@skills-coach/core";
import type { SamplerSettings } from "./mix.js";
import { clusters } from "./similarity.js";

/** Where the author's cases go. */
interface Deal {
  train: Task[];
  sealed: Task[];
  /** Used by neither side, so that the next run has cases to be judged on. */
  heldBack: Task[];
  /** The author has so many cases that a model need write none. */
  enough: boolean;
}

export interface DealSizes {
  train: number;
  sealed: number;
  heldBack: number;
  enough: boolean;
}

type DealSettings = Pick<SamplerSettings, "train" | "test" | "seed" | "fixed">;

const enoughCases = 20;
/** With fewer tasks than this, a side can't do its job. */
const fewestOnASide = 8;
const trainingShareOfMany = 0.35;

function trainingTarget(cases: number, { train, test, fixed }: DealSettings): number {
  if (fixed?.train) return Math.min(train, Math.ceil((cases * train) / (train + test)));
  if (cases <= enoughCases) return Math.ceil(cases / 2);
  return Math.max(enoughCases / 2, Math.round(cases * trainingShareOfMany));
}

function heldBackTarget(untrained: number, { test }: DealSettings): number {
  const third = Math.min(Math.floor(untrained / 3), untrained - test);
  return third >= fewestOnASide ? third : 0;
}

/** Gives the kinds of answer that a task stands for: each check that it shares with another task. */
function answerKinds(tasks: readonly Task[]): Map<Task, string[]> {
  const checksOf = (task: Task) => task.checks.map((check) => JSON.stringify(check));
  const uses = Map.groupBy(tasks.flatMap(checksOf), (check) => check);
  return new Map(
    tasks.map((task) => {
      const shared = checksOf(task).filter((check) => (uses.get(check)?.length ?? 0) > 1);
      return [task, shared.length > 0 ? shared : ["its own"]];
    }),
  );
}

/** Orders the groups so that every stretch holds each kind of answer in proportion, and each kind comes early. */
function spread(groups: readonly Task[][], before: readonly Task[]): Task[][] {
  const kinds = answerKinds([...before, ...groups.flat()]);
  const kindsOf = (tasks: readonly Task[]) => tasks.flatMap((task) => kinds.get(task) ?? []);
  const uses = Map.groupBy([...kinds.values()].flat(), (kind) => kind);
  const shareTaken = new Map<string, number>();
  function take(taken: readonly string[]): void {
    for (const kind of taken)
      shareTaken.set(kind, (shareTaken.get(kind) ?? 0) + 1 / (uses.get(kind)?.length ?? 1));
  }

  take(kindsOf(before));
  const waiting = groups.map((group) => ({ group, kinds: kindsOf(group) }));
  const ordered: Task[][] = [];
  while (waiting.length > 0) {
    const shares = waiting.map((next) => mean(next.kinds.map((kind) => shareTaken.get(kind) ?? 0)));
    for (const next of waiting.splice(shares.indexOf(Math.min(...shares)), 1)) {
      take(next.kinds);
      ordered.push(next.group);
    }
  }
  return ordered;
}

/** Deals the author's cases. Near-duplicates stay together, and a case that has informed an edit can only train. */
export function deal(
  cases: readonly Task[],
  settings: DealSettings,
  isSpent: (task: Task) => boolean = () => false,
): Deal {
  const groups = shuffled(clusters(cases), settings.seed);
  const train = groups.filter((group) => group.some(isSpent)).flat();
  const unspent = spread(
    groups.filter((group) => !group.some(isSpent)),
    train,
  );
  const comesCloser = (side: Task[], group: Task[], target: number) =>
    side.length + group.length / 2 <= target;

  const untrained: Task[][] = [];
  const target = trainingTarget(cases.length, settings);
  for (const group of unspent) {
    if (comesCloser(train, group, target)) train.push(...group);
    else untrained.push(group);
  }

  const sealed: Task[] = [];
  const heldBack: Task[] = [];
  const left = cases.length - train.length;
  const sealedTarget = left - heldBackTarget(left, settings);
  for (const group of spread(untrained, []))
    (sealed.length < sealedTarget ? sealed : heldBack).push(...group);

  const canTrain = settings.fixed?.train || train.length >= fewestOnASide;
  const enough = cases.length >= enoughCases && canTrain && sealed.length >= fewestOnASide;
  return { train, sealed, heldBack, enough };
}

/** How `createSampler` splits the author's cases. It runs nothing and asks no model. */
export function dealSizes(...input: Parameters<typeof deal>): DealSizes {
  const { train, sealed, heldBack, enough } = deal(...input);
  return { train: train.length, sealed: sealed.length, heldBack: heldBack.length, enough };
}
