import { renameSync, rmSync, type WriteFileOptions, writeFileSync } from "node:fs";

/** Writes a file by way of a draft beside it, so that a reader finds the old content or the new, and never a part. */
export function replaceFile(file: string, content: string | Buffer, options?: WriteFileOptions): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, options);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
