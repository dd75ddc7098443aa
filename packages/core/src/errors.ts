/**
 * `input` is the user's to fix. `outage` may pass, so it is retried; the other kinds stop a run.
 * `budget` means that something has run out: money, tokens, rollouts or room on the disk.
 */
export type ErrorKind = "input" | "outage" | "model" | "sandbox" | "budget";

// A marker, unlike `instanceof`, survives two installed copies of this package.
const marker = Symbol.for("skills-coach.error");

/** A failure whose message tells a person what is wrong, where, and what to do next. */
export class CoachError extends Error {
  override readonly name = "CoachError";
  readonly [marker] = true;

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}

/** With no kinds given, any kind matches. */
export function isCoachError(error: unknown, ...kinds: ErrorKind[]): error is CoachError {
  if (!(error instanceof Error && marker in error)) return false;
  return kinds.length === 0 || kinds.includes((error as CoachError).kind);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
