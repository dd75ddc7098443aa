import type { Rollout, Step } from "./rollout.js";
import { clip } from "./text.js";

/** A transcript as a person would read it, with each part cut to `limit` characters. */
export function transcriptText({ transcript }: Rollout, limit = Number.POSITIVE_INFINITY): string {
  function show(step: Step): string {
    if (step.type === "tool") return `> ${step.tool} ${clip(step.input, limit)}\n${clip(step.output, limit)}`;
    return `${step.type === "reply" ? "User: " : ""}${clip(step.text, limit)}`;
  }
  return transcript.map(show).join("\n\n");
}
