import { posix } from "node:path";
import {
  type Check,
  checkSchema,
  clip,
  describeIssues,
  type FileTree,
  isInnerPath,
  oneLine,
  type Task,
  type TreeFile,
  type TriggerCase,
} from "@skills-coach/core";
import { decode, textTree } from "@skills-coach/skill-files";
import type * as z from "zod";
import { readJson, readYaml } from "./read-data.js";

export interface EvalCase {
  task: Task;
  file: string;
  /** Why it can't be run as its author meant it. A case with any problem is left out. */
  problems: { about: "placeholder" | "checks" | "files"; message: string }[];
}

export interface Suite {
  cases: EvalCase[];
  triggers: TriggerCase[];
  /** The files that were read, and as what. */
  formats: { file: string; format: string }[];
  /** Files that look like evals but were not read, and cases in files that could not be. */
  unread: { file: string; reason: string }[];
  notices: string[];
}

export const isPlaceholder = (text: string) =>
  /^\W*(todo|tbd|fixme|placeholder)\b\s*([:\]-]|$)|\[todo\b|^(\.\.\.|…|<[^<>]*>)?$/i.test(text.trim());

/** Go and Python put flags at the start of a pattern, which JavaScript does not allow. */
export function withFlags(pattern: string, flags = ""): { pattern: string; flags: string } {
  const inline = /^\(\?([ims]+)\)/.exec(pattern);
  return {
    pattern: pattern.slice(inline?.[0].length),
    flags: [...new Set(flags + (inline?.[1] ?? ""))].join("").replace("g", ""),
  };
}

export type Reader = ReturnType<typeof createReader>;
export type CaseDraft = ReturnType<Reader["startCase"]>;

/** What every format's reader needs: the files, and a place to put cases. */
export function createReader(tree: FileTree, label: string) {
  const suite: Suite = { cases: [], triggers: [], formats: [], unread: [], notices: [] };
  const used = new Set<string>();
  /** Each id in use, with the number of the last copy that was made of it. */
  const ids = new Map<string, number>();
  const where = (file: string) => posix.join(label, file);

  /** A file or a folder's files, by their paths below it. Formats differ on where a path starts, so each start is tried. */
  function find(written: string, from: string): [below: string, file: TreeFile, path: string][] {
    const path = written.replaceAll("\\", "/");
    for (const form of [path, posix.join(posix.dirname(from), path), path.replace(/^evals\//, "")]) {
      const start = posix.normalize(form).replace(/\/$/, "");
      const file = tree.get(start);
      const found = file
        ? [[start, file] as const]
        : [...tree].filter(([other]) => other.startsWith(`${start}/`) && other !== from);
      for (const [other] of found) used.add(other);
      if (found.length > 0)
        return found.map(([other, content]) => [other.slice(start.length + 1), content, other]);
    }
    return [];
  }

  function text(written: string, from: string): string | undefined {
    const [below, file] = find(written, from)[0] ?? [];
    return file && below === "" ? decode(file.content) : undefined;
  }

  function data(file: string): unknown {
    const source = decode(tree.get(file)?.content ?? Buffer.alloc(0));
    return (/\.json$/i.test(file) ? readJson : readYaml)(source, where(file));
  }

  function startCase(file: string, name: string, prompt: string, title?: string) {
    const stem =
      name
        .replace(/[^\p{L}\p{N}_.-]+/gu, "-")
        .replace(/^\.+/, "")
        .slice(0, 80) || "case";
    let id = stem;
    let copy = ids.get(stem.toLowerCase()) ?? 1;
    while (ids.has(id.toLowerCase())) id = `${stem}-${++copy}`;
    ids.set(id.toLowerCase(), 1).set(stem.toLowerCase(), copy);
    const files = new Map<string, TreeFile>();
    const checkFiles = new Map<string, TreeFile>();
    const task: Task = {
      id,
      title: title ?? clip(oneLine(prompt), 70),
      kind: "standard",
      origin: "author",
      prompt: prompt.trim(),
      files,
      checks: [],
    };
    const item: EvalCase = { task, file, problems: [] };
    suite.cases.push(item);
    if (isPlaceholder(prompt))
      item.problems.push({ about: "placeholder", message: "its prompt is a placeholder" });

    const refuse = (message: string) => void item.problems.push({ about: "checks", message });
    const lacks = (path: string) =>
      void item.problems.push({ about: "files", message: `the file ${path} is missing` });
    function put(path: string, content: TreeFile): void {
      const inner = posix.normalize(path);
      if (isInnerPath(inner)) files.set(inner, content);
      else item.problems.push({ about: "files", message: `the path ${path} leads out of the workspace` });
    }
    return {
      task,
      refuse,
      lacks,
      /** Reads a grader's settings. One that does not fit would be graded otherwise than its author meant. */
      settings<T>(schema: z.ZodType<T>, value: unknown, grader: string): T | undefined {
        const parsed = schema.safeParse(value);
        return parsed.success
          ? parsed.data
          : refuse(`the grader ${grader} can't be honoured (${describeIssues(parsed.error)})`);
      },
      check(...checks: Check[]): void {
        for (const check of checks) {
          const parsed = checkSchema.safeParse(check);
          if (check.type === "judge" && isPlaceholder(check.criterion))
            refuse("an expectation is empty or a placeholder");
          else if (parsed.success) task.checks.push(parsed.data);
          else refuse(`a ${check.type} check can't be honoured (${describeIssues(parsed.error)})`);
        }
      },
      /** Copies a file or folder into the workspace. */
      copy(source: string, destination: string): void {
        const found = find(source, file);
        if (found.length === 0) lacks(source);
        for (const [below, content] of found) put(posix.join(destination, below), content);
      },
      write(path: string, content: string): void {
        for (const [, made] of textTree({ content })) put(path, made);
      },
      /** Makes a file or folder available to check scripts under the same path. Returns whether it exists. */
      forChecks(path: string): boolean {
        const found = find(path, file);
        for (const [below, content] of found) checkFiles.set(posix.join(path, below), content);
        if (found.length > 0) task.checkFiles = checkFiles;
        return found.length > 0;
      },
    };
  }

  return { tree, suite, used, where, text, data, startCase };
}
