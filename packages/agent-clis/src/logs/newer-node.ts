import type { Transform } from "node:stream";
import { CoachError } from "@skills-coach/core";

// We build against Node 20, which has neither SQLite nor zstd. These are the parts of them that we use.

type Row = Record<string, unknown>;

export interface Database {
  prepare(query: string): { all(): Row[]; iterate(...values: string[]): Iterable<Row> };
  close(): void;
}

interface Modules {
  DatabaseSync: new (file: string, options: { readOnly: boolean }) => Database;
  createZstdDecompress(): Transform;
  zstdDecompressSync(packed: Uint8Array, options: { maxOutputLength: number }): Buffer;
}

export function fromNewerNode<Name extends keyof Modules>(name: Name): Modules[Name] {
  const module: Partial<Modules> | undefined = process.getBuiltinModule(
    name === "DatabaseSync" ? "node:sqlite" : "node:zlib",
  );
  const found = module?.[name];
  if (!found)
    throw new CoachError("input", `reading it needs Node 24, and this is Node ${process.versions.node}`);
  return found as Modules[Name];
}
