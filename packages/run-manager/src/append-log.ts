import { closeSync, openSync, writeFileSync } from "node:fs";

export interface AppendLog {
  append(text: string): void;
  close(): void;
}

/** A private file that is opened on first use and then kept open. Each `append` is with the system when it returns. */
export function appendLog(path: string): AppendLog {
  let descriptor: number | undefined;
  return {
    append(text) {
      descriptor ??= openSync(path, "a", 0o600);
      writeFileSync(descriptor, text);
    },
    close() {
      if (descriptor !== undefined) closeSync(descriptor);
      descriptor = undefined;
    },
  };
}
