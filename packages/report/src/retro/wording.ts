import type { RetroReport, Signal } from "@skills-coach/core";

export const signalNames: Record<Signal, string> = {
  repeated_failures: "Failed commands rerun",
  files_read_again: "Files read again",
  corrections: "Corrections by the user",
  interruptions: "Interruptions",
  untested_edits: "Code files never tested",
};

export function labelSource({ labelled_by }: RetroReport): string {
  if (labelled_by === "signals") {
    return "The labels come from counted signals, with no judge. Code quality then counts as 50%, so the best possible grade is B-.";
  }
  if (labelled_by === "sample") return "This is a sample: its sessions and its labels are made up.";
  if (labelled_by === "scores file")
    return "The labels come from a scores file, written by a person or their agent.";
  return `The labels come from the model ${labelled_by}, on this machine.`;
}
