import { posix } from "node:path";
import { type FileTree, type Rollout, type Task, transcriptText } from "@skills-coach/core";
import { decode, isText } from "@skills-coach/skill-files";
import type { Draft } from "./read-draft.js";
import { taskText } from "./similarity.js";

/** What playing a draft's solution showed. */
export interface Playback {
  /** The workspace after the task's setup. */
  start: FileTree;
  /** The files that the solution made or changed. */
  written: FileTree;
  rollout: Rollout;
}

const fileNames = (text: string): string[] => text.match(/[\w-]+(?:\.[\w-]+)*\.[a-z][a-z\d]{1,4}\b/gi) ?? [];
/** Code that a solution writes and then runs is its work, not its input. */
const isCode = (name: string) => /\.(py|[cm]?[jt]sx?|sh|rb|go|rs|java|php|cpp|cs|sql)$/i.test(name);
const numbers = (text: string) => text.replace(/(?<=\d),(?=\d{3})/g, "").match(/\b\d+(?:\.\d+)?\b/g) ?? [];

export function isChecked({ checks }: Task, path: string): boolean {
  return checks.some((check) => JSON.stringify(check).includes(posix.basename(path)));
}

/** An input that the task does not give, and that the solution made for itself. */
function missingInput({ task, solution }: Draft, { start, written }: Playback, skillText: string) {
  const given = [...start.keys()].map((path) => posix.basename(path));
  const used = solution.steps.flatMap((step) => fileNames("command" in step ? step.command : step.content));
  const named = fileNames(task.prompt).find(
    (name) =>
      used.includes(name) &&
      !isCode(name) &&
      !given.includes(name) &&
      !isChecked(task, name) &&
      !skillText.includes(`/${name}`),
  );
  if (named || start.size > 0) return named;
  return [...written].find(([path, { content }]) => !isText(content) && !isChecked(task, path))?.[0];
}

/** A file that is checked, though nothing tells the agent its name. */
function unnamedOutput({ task }: Draft, { start }: Playback, skillText: string) {
  const told = [taskText(task), skillText, ...start.keys()].join("\n");
  return task.checks
    .flatMap((check) => ("path" in check && check.path ? [check.path] : []))
    .find((path) => !path.includes("*") && !told.includes(posix.basename(path)));
}

/** A figure that the answer must have, though the solution's last command printed other figures. */
function guessedFigure({ task }: Draft, { written, rollout }: Playback, skillText: string) {
  const last = rollout.transcript.findLast((step) => step.type === "tool" && step.tool === "bash");
  const printed = last?.type === "tool" ? last.output.slice(0, last.output.lastIndexOf("\n") + 1) : "";
  if (numbers(printed).length === 0) return undefined;
  const contents = [...written.values()].filter(({ content }) => isText(content));
  const sources = [
    task.prompt,
    skillText,
    transcriptText(rollout),
    ...contents.map(({ content }) => decode(content)),
  ];
  const known = new Set(numbers([...sources, taskText(task)].join("\n")).map(Number));
  return task.checks
    .flatMap((check) => (check.type === "contains" && !check.path ? numbers(check.value) : []))
    .find((figure) => !known.has(Number(figure)));
}

/** Why no agent could pass a draft from its request and inputs, though its solution does. */
export function whyUndoable(draft: Draft, playback: Playback, skillText: string): string | undefined {
  const input = missingInput(draft, playback, skillText);
  if (input) return `its solution used ${input}, which is neither given as an input nor checked as a result`;
  const output = unnamedOutput(draft, playback, skillText);
  if (output) return `a check reads ${output}, which the request does not name`;
  const figure = guessedFigure(draft, playback, skillText);
  return figure && `a check expects ${figure}, which is not what its solution's command printed`;
}
