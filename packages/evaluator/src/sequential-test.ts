import { seededRandom } from "@skills-coach/core";

/** Every assignment of signs to the first tasks that differ is there once. Later tasks get seeded signs. */
const exactTasks = 12;
const assignments = 2 ** exactTasks;
/** Differences are counted in whole steps, so that equal totals compare as equal. */
const steps = 2520 * 1000;

const signColumns: Int8Array[] = [];

/** One task's sign in each assignment. Assignment 0 flips nothing: it is what was observed. */
function signsOf(column: number): Int8Array {
  const random = seededRandom(column);
  const isFlipped = (assignment: number) =>
    column < exactTasks ? (assignment >> column) & 1 : assignment > 0 && random() < 0.5;
  signColumns[column] ??= Int8Array.from({ length: assignments }, (_, index) => (isFlipped(index) ? -1 : 1));
  return signColumns[column];
}

/** The value at this place from the top, counted from 0. */
function largest(values: Float64Array, place: number): number {
  const top = new Float64Array(place + 1).fill(-Infinity);
  for (const value of values) {
    if (value <= (top[place] ?? 0)) continue;
    let index = place;
    for (; index > 0 && value > (top[index - 1] ?? 0); index--) top[index] = top[index - 1] ?? 0;
    top[index] = value;
  }
  return top[place] ?? 0;
}

/**
 * A one-sided sign-flip test that may be asked again whenever tasks or trials have been added.
 *
 * If the arms were alike, each task's differences could as well have had the other sign. The test follows all
 * those assignments of signs through every look, and passes the ones with the highest totals until `spent` of
 * them have passed in all. The observed one is as likely as any other, so its chance of ever passing is at most
 * the last `spent`. That holds as long as the signs decide nothing but when to give up.
 */
export function sequentialTest(): (differences: readonly number[], spent: number) => boolean {
  // An assignment that has passed has a total of -Infinity.
  const totals = new Float64Array(assignments);
  const moved = new Map<number, { signs: Int8Array; size: number }>();
  let passed = 0;

  function update(task: number, size: number): void {
    const before = moved.get(task);
    const change = size - (before?.size ?? 0);
    if (change === 0) return;
    const signs = before?.signs ?? signsOf(moved.size);
    moved.set(task, { signs, size });
    for (let index = 0; index < assignments; index++)
      totals[index] = (totals[index] ?? 0) + change * (signs[index] ?? 0);
  }

  return (differences, spent) => {
    for (const [task, difference] of differences.entries())
      update(task, Math.sign(difference) * Math.round(Math.abs(difference) * steps));
    const room = Math.max(0, Math.floor(spent * assignments) - passed);
    const bound = Math.max(0, largest(totals, room));
    for (let index = 0; index < assignments; index++) {
      if ((totals[index] ?? 0) <= bound) continue;
      totals[index] = -Infinity;
      passed++;
    }
    return totals[0] === -Infinity;
  };
}
