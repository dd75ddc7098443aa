import {
  CoachError,
  mean,
  percent,
  type Rollout,
  range,
  type StageContext,
  settleAll,
  type Task,
  type TriggerCase,
  type TriggerOutcome,
  type TriggerScores,
  triggerTask,
  unique,
} from "@skills-coach/core";

/** A rollout that timed out before loading anything has not shown what the agent would have done. */
const isMeasured = ({ status, skillLoaded }: Rollout) =>
  skillLoaded || status === "finished" || status === "out_of_turns";

/**
 * Measures whether a skill loads when it should. A case counts as triggered in at least half of its trials.
 * With no fixed number of trials, a case that comes out right gets one, and a miss gets up to three.
 */
export async function measureTriggers(
  input: { cases: readonly TriggerCase[]; trials?: number },
  deps: { run(task: Task, trial: number): Promise<Rollout> } & StageContext,
): Promise<TriggerScores> {
  const all: Rollout[] = [];
  async function measure(item: TriggerCase): Promise<TriggerOutcome> {
    const task = triggerTask(item);
    const rollouts = await settleAll(range(input.trials ?? 1).map((trial) => deps.run(task, trial)));
    const misses = () =>
      rollouts.filter((rollout) => isMeasured(rollout) && rollout.skillLoaded !== item.shouldTrigger).length;
    while (!input.trials && misses() === 1 && rollouts.length < 3)
      rollouts.push(await deps.run(task, rollouts.length));
    all.push(...rollouts);
    const measured = rollouts.filter(isMeasured);
    const rate = measured.length === 0 ? null : mean(measured.map(({ skillLoaded }) => Number(skillLoaded)));
    const takenBy = unique(measured.flatMap(({ othersLoaded = [] }) => othersLoaded));
    return { ...item, rate, correct: rate === null ? null : rate >= 0.5 === item.shouldTrigger, takenBy };
  }

  deps.onEvent?.({ type: "progress", remaining: input.cases.length * (input.trials ?? 1) });
  const cases = await settleAll(input.cases.map(measure));
  const errors = all.filter((rollout) => !isMeasured(rollout));
  if (errors.length > all.length / 10) {
    const cause = errors.at(-1)?.error ?? "it ran out of time";
    throw new CoachError(
      "outage",
      `${percent(errors.length / all.length)} of the trigger rollouts measured nothing. The last: ${cause}`,
    );
  }
  const known = cases.filter(({ rate }) => rate !== null);
  const shareCorrect = (group: TriggerOutcome[]) =>
    group.length === 0 ? null : mean(group.map(({ correct }) => Number(correct)));
  return {
    cases,
    precision: shareCorrect(known.filter(({ rate }) => (rate ?? 0) >= 0.5)),
    recall: shareCorrect(known.filter(({ shouldTrigger }) => shouldTrigger)),
    accuracy: shareCorrect(known) ?? 0,
  };
}
