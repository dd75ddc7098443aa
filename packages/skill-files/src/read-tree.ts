import {
  closeSync,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, sep } from "node:path";
import {
  CoachError,
  digits,
  type FileTree,
  isCoachError,
  type SkippedPath,
  type TreeFile,
} from "@skills-coach/core";
import { checkoutAround } from "./ignored.js";
import { limits } from "./limits.js";

/** What a search has already seen of each folder, by its real path. */
export type Listings = ReadonlyMap<string, Dirent[]>;

type Skip = Omit<SkippedPath, "path">;

/** Gives the reason to pass over a name. */
type LeaveOut = (name: string, path: string, isFolder: boolean) => string | undefined;

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Whether a file lies in the repository around a folder, and in nothing hidden, as `.env` and `.git` are. */
function isShared(folder: string, file: string): boolean {
  const repository = checkoutAround(folder);
  if (!repository || isWithin(repository, homedir())) return false;
  return !relative(repository, file)
    .split(sep)
    .some((part) => part.startsWith("."));
}

const loop: Skip = { cause: "loop", reason: "a link that loops" };

function failure(error: unknown): Skip {
  if (isCoachError(error)) throw error;
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ELOOP") return loop;
  if (code === "ENOENT") return { cause: "dangling", reason: "a link that leads nowhere" };
  return { cause: "unreadable", reason: `unreadable (${code === "EACCES" ? "permission denied" : code})` };
}

class UnreadFile implements TreeFile {
  #file?: TreeFile;

  constructor(private readonly read: () => TreeFile) {}

  get content(): Buffer {
    this.#file ??= this.read();
    return this.#file.content;
  }

  get executable(): boolean {
    this.#file ??= this.read();
    return this.#file.executable;
  }

  get isPrivate(): boolean | undefined {
    this.#file ??= this.read();
    return this.#file.isPrivate;
  }
}

/**
 * Lists a folder, and reads each file when it is first looked at. One that then proves unreadable is empty, and
 * joins `skipped`. Links are followed only while they stay inside the folder, or lead to `alsoWithin`.
 */
export function openTree(
  dir: string,
  leaveOut?: LeaveOut,
  { listings, alsoWithin }: { listings?: Listings; alsoWithin?: string } = {},
): { files: FileTree; skipped: SkippedPath[] } {
  const root = listings?.has(dir) ? dir : realpathSync.native(dir);
  const files = new Map<string, TreeFile>();
  const skipped: SkippedPath[] = [];
  let entries = 0;
  let bytes = 0;

  function refuse(excess: string): never {
    throw new CoachError("input", `${dir} holds ${excess}, which is over the limit.`);
  }

  function read(location: string, path: string): TreeFile {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(location, "r");
      const { size, mode } = fstatSync(descriptor);
      bytes += size;
      if (bytes > limits.megabytes * 2 ** 20) refuse(`more than ${limits.megabytes} MB`);
      const content = Buffer.allocUnsafe(size);
      let filled = 0;
      for (let got = 1; got > 0 && filled < size; filled += got)
        got = readSync(descriptor, content, filled, size - filled, null);
      const privacy = (mode & 0o044) === 0o044 ? {} : { isPrivate: true };
      return { content: content.subarray(0, filled), executable: (mode & 0o100) !== 0, ...privacy };
    } catch (error) {
      skipped.push({ path, ...failure(error) });
      return { content: Buffer.alloc(0), executable: false };
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  function add(entry: Dirent, path: string, parents: string[]): Skip | undefined {
    if (/^[a-z]:|\\/i.test(path)) return { cause: "name", reason: "a name that is not portable" };
    const reason = leaveOut?.(entry.name, path, entry.isDirectory());
    if (reason) return { cause: "left-out", reason };
    const isLink = entry.isSymbolicLink();
    const place = parents.at(-1) + sep + entry.name;
    const location = isLink ? realpathSync.native(place) : place;
    if (isLink && ![root, alsoWithin ?? root].some((allowed) => isWithin(allowed, location)))
      return {
        cause: "outside",
        reason: "a link that leads out of the folder",
        ...(isShared(root, location) && { isShared: true }),
      };
    if (isLink && parents.includes(location)) return loop;
    const kind = isLink ? statSync(location) : entry;
    if (kind.isDirectory()) walk(`${path}/`, [...parents, location]);
    else if (kind.isFile()) files.set(path, new UnreadFile(() => read(location, path)));
    else return { cause: "special", reason: "a pipe, socket or device, not a regular file" };
  }

  function walk(prefix: string, parents: string[]): void {
    if (parents.length > limits.folderDepth) refuse(`folders more than ${limits.folderDepth} levels deep`);
    const folder = parents.at(-1) ?? root;
    const listing = listings?.get(folder) ?? readdirSync(folder, { withFileTypes: true });
    entries += listing.length;
    if (entries > limits.files) refuse(`more than ${digits(limits.files)} files`);
    for (const entry of listing.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = prefix + entry.name;
      try {
        const skip = add(entry, path, parents);
        if (skip) skipped.push({ path, ...skip });
      } catch (error) {
        skipped.push({ path, ...failure(error) });
      }
    }
  }

  walk("", [root]);
  return { files, skipped };
}

/** Reads a whole folder into memory. */
export function readTree(
  dir: string,
  leaveOut?: LeaveOut,
  alsoWithin?: string,
): { files: FileTree; skipped: SkippedPath[] } {
  const { files: listed, skipped } = openTree(dir, leaveOut, { alsoWithin });
  const files = new Map(
    [...listed].map(([path, { content, executable, isPrivate }]) => [
      path,
      { content, executable, ...(isPrivate && { isPrivate }) },
    ]),
  );
  for (const { path } of skipped) files.delete(path);
  return { files, skipped };
}
