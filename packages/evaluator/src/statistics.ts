import { deviation, type Interval, mean, sum } from "@skills-coach/core";

/** Divisible by every number up to 10 and by 12, so that the usual shares of checks and trials are exact. */
const grid = 2520;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * The exact one-sided sign-flip test: if the arms were alike, each task's difference could as well have
 * had the other sign. Gives the chance of a total at least as high as the one seen.
 */
export function signFlipTest(differences: readonly number[]): number {
  const steps = differences
    .map((value) => Math.sign(value) * Math.round(Math.abs(value) * grid))
    .filter(Boolean);
  const unit = steps.reduce((divisor, step) => gcd(divisor, Math.abs(step)), 0);
  const sizes = steps.map((step) => Math.abs(step) / unit);
  // A total at least as high means that the tasks that went down weigh no more than they do now.
  const lost = sum(steps.filter((step) => step < 0).map((step) => -step / unit));
  const chances = new Float64Array(lost + 1);
  chances[0] = 1;
  for (const size of sizes) {
    for (let weight = lost; weight >= 0; weight--) {
      const ifFlipped = weight >= size ? (chances[weight - size] ?? 0) : 0;
      chances[weight] = ((chances[weight] ?? 0) + ifFlipped) / 2;
    }
  }
  return chances.reduce((total, chance) => total + chance, 0);
}

/**
 * Wilson's interval with one observation a task. Scores between 0 and 1 vary no more than coin flips
 * do, so it errs on the wide side, and it does not collapse when every task scores the same.
 */
export function scoreInterval(scores: readonly number[]): Interval {
  const n = scores.length;
  if (n === 0) return [0, 1];
  const [share, z2] = [mean(scores), 1.96 ** 2];
  const centre = (share + z2 / (2 * n)) / (1 + z2 / n);
  const half = Math.sqrt(z2 * ((share * (1 - share)) / n + z2 / (4 * n * n))) / (1 + z2 / n);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

/** Student's t at 97.5%. The series is good to two decimals from five degrees of freedom on. */
function tQuantile(freedom: number): number {
  return (
    [12.71, 4.3, 3.18, 2.78][freedom - 1] ??
    1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.56 / freedom ** 3
  );
}

export function gainInterval(differences: readonly number[]): Interval {
  const n = differences.length;
  if (n < 2) return [-1, 1];
  const half = (tQuantile(n - 1) * deviation(differences)) / Math.sqrt(n);
  return [Math.max(-1, mean(differences) - half), Math.min(1, mean(differences) + half)];
}

/** About how many tasks would show a gain like this one at the given level, four times out of five. */
export function tasksToDecide(differences: readonly number[], alpha: number): number {
  const moved = differences.filter((difference) => difference !== 0).length / differences.length;
  const fewest = Math.log2(1 / alpha) / moved;
  const byPower = ((1.88 + 0.84) * (deviation(differences) / mean(differences))) ** 2;
  return Math.ceil(Math.max(fewest, byPower, differences.length + 1));
}

/** The exact one-sided permutation test: the chance that a random split gives the first group a total this high. */
export function permutationTest(first: readonly number[], second: readonly number[]): number {
  const steps = [...first, ...second].map((score) => Math.round(score * grid));
  // For each group size, how many groups have each total.
  const ways = [new Map([[0, 1]]), ...first.map(() => new Map<number, number>())];
  for (const step of steps) {
    for (let size = first.length; size > 0; size--) {
      const larger = ways[size];
      for (const [total, count] of ways[size - 1] ?? [])
        larger?.set(total + step, (larger.get(total + step) ?? 0) + count);
    }
  }
  const seen = sum(steps.slice(0, first.length));
  const totals = [...(ways.at(-1) ?? [])];
  return (
    sum(totals.map(([total, count]) => (total >= seen ? count : 0))) / sum(totals.map(([, count]) => count))
  );
}

/**
 * With fewer tasks nothing can be shown at this level: all of them could favour one arm by chance, or an edit
 * that breaks a `margin` of all tasks could go unseen.
 */
export function fewestTasks(level: number, margin?: number): number {
  return Math.ceil(Math.log(level) / Math.log(1 - (margin || 0.5)));
}

/** Tukey's lambda approximation, good to about 0.02 between 0.1% and 99.9%. */
export function normalQuantile(share: number): number {
  return 4.91 * (share ** 0.14 - (1 - share) ** 0.14);
}
