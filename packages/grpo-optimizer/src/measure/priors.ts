import { sum } from "@skills-coach/core";
import type { Prior } from "./posterior.js";

// What is believed before any rollout. A step of 2 takes a check from 50% to 73%, and one of 6 from 20% to 83%.
// Each prior is wide, so no pass rate is assumed, with a lesson or without: the rollouts soon outweigh it.

function bell(values: readonly number[], spreads: readonly number[]): Prior {
  return {
    values,
    chances: spreads.map((spread) => values.map((value) => Math.exp(-((value / spread) ** 2) / 2))),
  };
}

/** How hard the checks are as a whole, how much one kind differs, and how much one task within its kind. */
export const overall = { ...bell([-8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8], [5]), every: 2 };
export const ofKind = bell([-10, -8, -6, -4, -2, 0, 2, 4, 6, 8, 10], [1.5, 3, 6]);
export const ofCell = { ...bell([-6, -3, 0, 3, 6], [1.2, 2.2, 5]), every: 2 };

const gains = [2, 4, 6, 8, 10];
const usualGains = [
  [8, 8, 3, 1, 0.5],
  [3, 5, 7, 4, 1],
  [1, 1, 3, 7, 8],
];

/** What a lesson does for the checks that it is meant for. How often lessons help, and how much, is learned too. */
export const onTarget: Prior = {
  values: [-4, 0, ...gains],
  chances: [0.15, 0.5, 0.85].flatMap((helps) =>
    usualGains.map((usual) => [
      0.2 * (1 - helps),
      0.8 * (1 - helps),
      ...usual.map((chance) => (helps * chance) / sum(usual)),
    ]),
  ),
};

/** The reflector may blame a cause that has nothing to do with a task, and which then never strikes there. */
export const ofWrongBlame: Prior = { values: [0, 14], chances: [[0.8, 0.2]] };

/** A corrected copy of a lesson mostly does as much for the same checks, and now and then more or less. */
export const ofRevision: Prior = { values: [-8, -4, 0, 2, 4, 6], chances: [[3, 2, 62, 10, 13, 10]] };

/** A kind of check that the reflector says a lesson spoils. */
export const whenBlamed: Prior = { values: [-10, -6, 0], chances: [[15, 60, 25]] };

/** A lesson that is meant for all checks, such as a set of examples, may do more for one kind than for another. */
export const onAll: Prior = {
  values: [-4, -2, 0, 1, 2, 3, 4, 6, 9],
  chances: [[3, 5, 35, 10, 12, 10, 10, 9, 6]],
};
export const withinAll: Prior = { values: [-6, -2, 0, 2, 8], chances: [[4, 10, 70, 10, 6]] };

/** A task that has not failed yet may have been lucky, and then a lesson for other tasks helps there too. */
export const onUnexplained: Prior = { values: [0, 2, 4, 8], chances: [[60, 17, 17, 6]] };

/** Now and then a lesson moves every check, as when it changes the form of all answers. */
export const everywhere: Prior = { values: [-5, 0, 3, 7], chances: [[0.3, 99, 0.4, 0.3]], every: 4 };

/** Now and then a lesson spoils or mends one kind of check that it is not meant for, and more often once one is blamed. */
export function offTarget(kinds: number, isAnyBlamed: boolean): Prior {
  const among = (chance: number) => [0.3, 0.6, Math.max(8, kinds) / chance, 0.1];
  const rates = isAnyBlamed ? [0.3, 1.2] : [0.08, 0.4];
  return { values: [-10, -6, 0, 6], chances: rates.map(among), every: 4 };
}
