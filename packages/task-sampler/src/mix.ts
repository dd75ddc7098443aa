import { type BoundaryType, range, type TaskKind } from "@skills-coach/core";

export interface SamplerSettings {
  /** How many tasks each side starts with when the author has too few cases. */
  train: number;
  test: number;
  /** The sizes that the user chose. They hold however many cases the author has. */
  fixed?: Partial<Record<Split, boolean>>;
  /** Empty turns probing off. */
  boundaryTypes: readonly BoundaryType[];
  seed: number;
  temperature: number;
}

export type Split = "train" | "test";

/** Of 16 training tasks, 6 are standard and 6 probe a boundary; of 10 test tasks, 4 and 3. The rest are advanced. */
const shares = { train: { standard: 6 / 16, boundary: 6 / 16 }, test: { standard: 0.4, boundary: 0.3 } };

export function planKinds(split: Split, total: number, types: readonly BoundaryType[]): TaskKind[] {
  const share = types.length > 0 ? shares[split] : { standard: 0.5, boundary: 0 };
  const standard = Math.ceil(total * share.standard);
  const boundary = Math.min(Math.round(total * share.boundary), total - standard);
  return [
    ...range(standard).map((): TaskKind => "standard"),
    ...range(total - standard - boundary).map((): TaskKind => "advanced"),
    ...range(boundary).flatMap((index) => types[index % types.length] ?? []),
  ];
}

export function taskId(folder: Split | "commands", index: number): string {
  return `${folder}/task_${String(index + 1).padStart(3, "0")}`;
}
