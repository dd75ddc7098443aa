/** The agents whose sessions `retro` reads, by the names that its files use. */
export type Harness = "claude" | "codex" | "openclaw";

/** Lines of a log that were counted and passed over. */
export interface SkippedLines {
  torn: number;
  unknown: number;
  too_long: number;
}
