import { type CatalogTask, difficulties, type TaskHistory } from "@skills-coach/core";

/** Never scored comes first, then failed last time, then hardest, then longest ago. */
export function selectTasks(
  tasks: readonly CatalogTask[],
  history: readonly TaskHistory[],
  { threshold, maxTasks }: { threshold: number; maxTasks: number },
): CatalogTask[] {
  const latest = new Map(history.map(({ id, runs }) => [id, runs.findLast(({ score }) => score !== null)]));
  function standing({ id }: CatalogTask): number {
    const score = latest.get(id)?.score ?? null;
    if (score === null) return 0;
    return score < threshold ? 1 : 2;
  }
  const hardness = (task: CatalogTask) => difficulties.indexOf(task.difficulty);
  const lastRun = ({ id }: CatalogTask) => latest.get(id)?.time ?? "";
  return [...tasks]
    .sort(
      (a, b) =>
        standing(a) - standing(b) || hardness(b) - hardness(a) || lastRun(a).localeCompare(lastRun(b)),
    )
    .slice(0, maxTasks);
}
