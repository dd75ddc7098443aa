import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type CatalogTask, messageOf, type StageContext, type TaskHistory, words } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";

interface Row {
  time: string;
  /** The text of the Task column. */
  task: string;
  score: number | null;
}

const logName = /^qa-eval-(\d{4}-\d\d-\d\d).*\.md$/i;

const keyOf = (text: string) => words(text).join(" ");

function cellsOf(line: string): string[] {
  const cells =
    line
      .trim()
      .replace(/^\|/, "")
      .match(/(?:\\.|[^\\|])*(?:\||$)/g) ?? [];
  return cells.map((cell) => cell.replace(/\\(.)|[*`|]/g, "$1").trim());
}

/** Agents write the original's logs freehand: "85", "85/100", "40 → 85". */
function scoreOf(cell: string): number | null {
  const last = cell.split(/→|->/).at(-1) ?? "";
  const score = Number(/^[^\p{L}\d]*(\d+(?:\.\d+)?)/u.exec(last)?.[1]);
  return score <= 100 ? score : null;
}

function readRun(text: string, day: string): Row[] {
  const time = `${day} ${/^#.*?\b(\d?\d:\d\d)/.exec(text.replace(/(?<=\d)T/, " "))?.[1]?.padStart(5, "0") ?? "00:00"}`;
  // The original scores a judge's failure as 0, and only its feedback tells.
  const unjudged = text
    .split(/^### /m)
    .slice(1)
    .filter((part) => /feedback[:* "]*judge error/i.test(part))
    .map((part) => keyOf(part.split("\n", 1).join()));
  const rows: Row[] = [];
  let columns: { task: number; score: number } | undefined;
  for (const line of text.split("\n").filter((line) => line.trim() !== "")) {
    const cells = line.includes("|") ? cellsOf(line) : [];
    const names = cells.map((cell) => cell.toLowerCase());
    const header = { task: names.indexOf("task"), score: names.findIndex((name) => /score$/.test(name)) };
    if (cells.length === 0) columns = undefined;
    else if (header.task >= 0 && header.score >= 0) columns = header;
    else if (columns && keyOf(cells[columns.task] ?? "")) {
      const task = cells[columns.task] ?? "";
      const score = scoreOf(cells[columns.score] ?? "");
      const isError = score === 0 && unjudged.some((title) => title && keyOf(task).includes(title));
      rows.push({ time, task, score: isError ? null : score });
    }
  }
  return rows;
}

function readRows(folder: string, { onEvent }: StageContext): Row[] {
  const rows = (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const day = logName.exec(name)?.[1];
    if (!day) return [];
    try {
      const text = decode(readFileSync(join(folder, name))).replaceAll("\r", "\n");
      const runs = text.split(/^(?=#+ +QA Eval)/im);
      return runs.flatMap((run) => readRun(run, day));
    } catch (error) {
      onEvent?.({ type: "notice", message: `${join(folder, name)} is left out: ${messageOf(error)}` });
      return [];
    }
  });
  return rows.sort((a, b) => Number(a.time > b.time) - Number(a.time < b.time));
}

/** Finds the task that a log's row names: by the id in it, or else by its title. */
function taskFinder(catalog: readonly CatalogTask[]): (text: string) => CatalogTask | undefined {
  const byId = new Map(catalog.map((task) => [task.id, task]));
  const byTitle = new Map(
    catalog.flatMap((task) =>
      [task.title, task.formerTitle ?? task.title].map((name) => [keyOf(name), task]),
    ),
  );
  return (text) => {
    const lower = text.toLowerCase();
    const trailing = /\(([\w.-]+)\)$/.exec(lower)?.[1] ?? "";
    const leading = /^[\w.-]+-\d+\b/.exec(lower)?.[0] ?? lower;
    return byId.get(trailing) ?? byId.get(leading) ?? byTitle.get(keyOf(text));
  };
}

/** Each task's scores in the logs of a `memory` folder: the catalog's tasks in its order, then any others. */
export function readHistory(
  folder: string,
  catalog: readonly CatalogTask[],
  context: StageContext = {},
): TaskHistory[] {
  const find = taskFinder(catalog);
  const groups = Map.groupBy(readRows(folder, context), ({ task }) => find(task) ?? task);
  const others = [...groups.keys()].filter((key) => typeof key === "string");
  return [...catalog.filter((task) => groups.has(task)), ...others].map((key) => ({
    ...(typeof key === "string" ? { id: null, title: key } : { id: key.id, title: key.title }),
    runs: (groups.get(key) ?? []).map(({ time, score }) => ({ time, score })),
  }));
}
