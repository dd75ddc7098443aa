import { join, relative, sep } from "node:path";

/** A skill's file as reached from `root`, with forward slashes. */
export function pathFrom(root: string, skill: { path: string }, { file }: { file: string }): string {
  return relative(root, join(skill.path, file)).replaceAll(sep, "/");
}
