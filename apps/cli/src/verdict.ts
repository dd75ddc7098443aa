import type { Verdict } from "@skills-coach/core";
import { print } from "./terminal.js";

const colours = { better: "green", worse: "red", inconclusive: "yellow", unchanged: "cyan" } as const;

export function printVerdict(verdict: Verdict | null, reason: string): void {
  const word = verdict === "inconclusive" ? "inconclusive (not proven)" : (verdict ?? "none");
  print();
  print(`Verdict: ${word}`, ["bold", verdict ? colours[verdict] : "red"]);
  print(reason);
}
