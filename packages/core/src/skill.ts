export interface TreeFile {
  content: Buffer;
  executable: boolean;
  /** Not everyone on the machine may read it. A copy is then for its owner alone. */
  isPrivate?: boolean;
}

/** Regular files by relative path, with forward slashes. */
export type FileTree = ReadonlyMap<string, TreeFile>;

/** A skill folder held in memory. Editing one gives another; nothing here touches the original. */
export interface Skill {
  /** The frontmatter's name, or else the folder's. It may hold anything: never use it as a path. */
  name: string;
  /** Empty when agents would find none. */
  description: string;
  version: string | null;
  folder: string;
  /** `SKILL.md`, in the letter case that the author gave it. */
  entry: string;
  /** The instructions: the entry file after its frontmatter. */
  body: string;
  /** What an agent or an optimizer may see. */
  files: FileTree;
  /** The files under `evals/`, kept apart because they hold the answers. */
  evals: FileTree;
  /** Paths that exist but were not read, such as `.env` or a link that leads out of the folder. */
  skipped: readonly SkippedPath[];
}

export interface SkippedPath {
  path: string;
  /** `left-out` is by choice; `outside`, `dangling` and `loop` are links; `special` is a pipe or the like. */
  cause: "left-out" | "name" | "outside" | "dangling" | "loop" | "special" | "unreadable";
  reason: string;
  /** A link that leads `outside` to an ordinary file of the skill's own repository. */
  isShared?: boolean;
}

/** Offsets into a file's text as it is stored, byte order mark and carriage returns included. */
export interface Span {
  start: number;
  end: number;
}

export type Edit =
  | ({ type: "splice"; file: string; text: string } & Span)
  | { type: "write"; file: string; text: string }
  | { type: "make_executable"; file: string }
  | { type: "rename"; file: string; to: string };
