import { type FileTree, type TreeFile, unique } from "@skills-coach/core";
import { structuredPatch } from "diff";
import { isUtf8Text } from "./encoding.js";

/** The paths that were added, removed or changed, in order. */
export function changedPaths(before: FileTree, after: FileTree): string[] {
  return unique([...before.keys(), ...after.keys()])
    .filter((path) => {
      const [a, b] = [before.get(path), after.get(path)];
      return !a || !b || a.executable !== b.executable || !a.content.equals(b.content);
    })
    .sort();
}

const mode = (file: TreeFile) => (file.executable ? "100755" : "100644");
const lineRange = (start: number, lines: number) => `${lines === 0 ? start - 1 : start},${lines}`;

function diffFile(path: string, before?: TreeFile, after?: TreeFile): string[] {
  const lines = [`diff --git a/${path} b/${path}`];
  if (!before && after) lines.push(`new file mode ${mode(after)}`);
  if (before && !after) lines.push(`deleted file mode ${mode(before)}`);
  if (before && after && before.executable !== after.executable) {
    lines.push(`old mode ${mode(before)}`, `new mode ${mode(after)}`);
  }
  const [a, b] = [before?.content ?? Buffer.alloc(0), after?.content ?? Buffer.alloc(0)];
  if (a.equals(b)) return lines;
  if (!isUtf8Text(a) || !isUtf8Text(b)) return [...lines, "Binary files differ"];
  lines.push(`--- ${before ? `a/${path}` : "/dev/null"}`, `+++ ${after ? `b/${path}` : "/dev/null"}`);
  for (const hunk of structuredPatch(path, path, `${a}`, `${b}`, "", "", { context: 3 }).hunks) {
    lines.push(
      `@@ -${lineRange(hunk.oldStart, hunk.oldLines)} +${lineRange(hunk.newStart, hunk.newLines)} @@`,
    );
    lines.push(hunk.lines.join("\n"));
  }
  return lines;
}

/** A patch in git's format, so that it shows run bits too. */
export function diffTrees(before: FileTree, after: FileTree): string {
  return changedPaths(before, after)
    .flatMap((path) => diffFile(path, before.get(path), after.get(path)))
    .map((line) => `${line}\n`)
    .join("");
}
