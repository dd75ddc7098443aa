import { clip, type FileTree, fenced, type Skill, type TreeFile } from "@skills-coach/core";
import { decode, isText, toText } from "./encoding.js";
import { remembered } from "./remembered.js";

const textOfFile = remembered((file: TreeFile) => toText(file.content));

/** The text as stored, for editing: a byte order mark and carriage returns stay. */
export function textOf(tree: FileTree, path: string): string {
  const file = tree.get(path);
  return file ? textOfFile(file) : "";
}

export function textTree(texts: Record<string, string>): FileTree {
  return new Map(
    Object.entries(texts).map(([path, text]) => [path, { content: Buffer.from(text), executable: false }]),
  );
}

/** The skill with its evals, as it is kept on disk. */
export function wholeTree(skill: Skill): FileTree {
  return new Map([...skill.files, ...skill.evals]);
}

/** The first files of a tree as Markdown, for a prompt. */
export function showTree(tree: FileTree, charactersEach: number): string {
  return [...tree]
    .filter(([path]) => !path.startsWith(".git/"))
    .slice(0, 10)
    .map(([path, { content }]) => {
      if (!isText(content)) return `File ${path}: ${content.length} bytes, not text`;
      return `File ${path}:\n${fenced(clip(decode(content), charactersEach))}`;
    })
    .join("\n\n");
}
