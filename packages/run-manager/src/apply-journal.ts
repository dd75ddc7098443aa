import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type FileTree, parseJsonInput } from "@skills-coach/core";
import { changedPaths, replaceFile } from "@skills-coach/skill-files";
import * as z from "zod";

// Several files can't be replaced in one step. So what they held is written down first, and after a kill the next
// `apply` can tell its own half-done work from an edit by the author.

const fileSchema = z.object({ base64: z.string(), executable: z.boolean() }).nullable();
const journalSchema = z.object({
  version: z.literal(1),
  files: z.array(z.object({ path: z.string(), before: fileSchema, after: fileSchema })),
});

export const journalName = "applying.json";

export function startJournal(runDir: string, before: FileTree, after: FileTree): () => void {
  const stored = (tree: FileTree, path: string) => {
    const file = tree.get(path);
    return file ? { base64: file.content.toString("base64"), executable: file.executable } : null;
  };
  const files = changedPaths(before, after).map((path) => ({
    path,
    before: stored(before, path),
    after: stored(after, path),
  }));
  replaceFile(join(runDir, journalName), JSON.stringify({ version: 1, files }), { mode: 0o600 });
  return () => rmSync(join(runDir, journalName));
}

/** The files as they were before an `apply` that did not finish. */
export function withoutUnfinished(runDir: string, current: FileTree): FileTree {
  const journal = join(runDir, journalName);
  if (!existsSync(journal)) return current;
  const tree = new Map(current);
  for (const { path, before, after } of parseJsonInput(journalSchema, readFileSync(journal, "utf8"), journal)
    .files) {
    const now = current.get(path)?.content;
    const wanted = after && Buffer.from(after.base64, "base64");
    // A file with several links is written in place, and so may be cut short.
    const isOurs = now ? wanted?.subarray(0, now.length).equals(now) : !after;
    if (!isOurs) continue;
    if (before)
      tree.set(path, { content: Buffer.from(before.base64, "base64"), executable: before.executable });
    else tree.delete(path);
  }
  return tree;
}
