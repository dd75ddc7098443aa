import type { Spend } from "./result.js";

export type CoachEvent =
  | { type: "stage"; title: string }
  /** The current stage expects about this many more units of work. */
  | { type: "progress"; remaining: number }
  /** One unit of work is done. */
  | { type: "step" }
  | ({ type: "spend" } & Spend)
  /** A result along the way. */
  | { type: "note"; message: string }
  /** Something that the user should know, which also goes into the report. */
  | { type: "notice"; message: string };

export interface StageContext {
  signal?: AbortSignal;
  onEvent?: (event: CoachEvent) => void;
}
