import { type BatchOptions, isBatch } from "@skills-coach/workflows/batch";
import type { Command } from "commander";
import type { Flags } from "./flags.js";
import { optionsFrom } from "./long-run.js";
import { offeringResume } from "./resuming.js";

/** The flags of `coach` and `eval`, which may name several agents and models. */
export interface RunFlags extends Omit<Flags, "agent" | "agentModel"> {
  agent?: string[];
  agentModel?: string[];
  changedSince?: string;
  resume?: string | true;
  queue?: string;
}

/** Runs a batch if the options ask for one, and else `runOne`, which says whether its run is unfinished. */
export function startRun(
  own: Omit<BatchOptions, "config">,
  given: RunFlags,
  command: Command,
  runOne: (options: BatchOptions, flags: Flags) => Promise<boolean>,
): Promise<void> {
  const [agents = [], agentModels = []] = [given.agent, given.agentModel].map((names) =>
    names?.filter(Boolean),
  );
  const flags: Flags = { ...given, agent: agents[0], agentModel: agentModels[0] };
  const { changedSince, resume, queue: url, concurrency } = given;
  return offeringResume(async (onRun) => {
    const options: BatchOptions = {
      ...optionsFrom(own.path, flags, command),
      ...{ ...own, changedSince, resume, onRun, agents, agentModels },
      queue: url ? { url, concurrency } : undefined,
    };
    return isBatch(options)
      ? (await import("./batch.js")).batchCommand(options, flags)
      : runOne(options, flags);
  });
}
