import { closeSync, openSync, writeFileSync } from "node:fs";
import { CoachError, messageOf } from "@skills-coach/core";

interface AppendLog {
  append(text: string): void;
  close(): void;
}

/** A private file that is opened on first use and then kept open. Each `append` is with the system when it returns. */
export function appendLog(path: string): AppendLog {
  let descriptor: number | undefined;
  return {
    append(text) {
      try {
        descriptor ??= openSync(path, "a", 0o600);
        writeFileSync(descriptor, text);
      } catch (error) {
        // Going on would pay for work that can't be kept.
        throw new CoachError("budget", `Can't write ${path} (${messageOf(error)}). Make room on its disk.`);
      }
    },
    close() {
      if (descriptor !== undefined) closeSync(descriptor);
      descriptor = undefined;
    },
  };
}
