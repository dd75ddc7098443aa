import { type Config, loadConfig } from "@skills-coach/workflows";
import { say } from "./terminal.js";

export interface Flags {
  json?: boolean;
  yes?: boolean;
  config?: string;
  runsDir?: string;
  model?: string;
  agent?: string;
  agentModel?: string;
  baseUrl?: string;
  seed?: number;
  trials?: number;
  concurrency?: number;
  maxCost?: number;
  maxTokens?: number;
  maxRollouts?: number;
  trust?: boolean;
  tasks?: string;
  out?: string;
  dryRun?: boolean;
  force?: boolean;
  goal?: string;
  method?: string;
  fresh?: boolean;
  pick?: boolean;
  withUnproven?: boolean;
  only?: string[];
  skip?: string[];
  cache?: boolean;
  evals?: string;
  against?: string;
  case?: string[];
  triggers?: boolean;
  beside?: string[];
  minScore?: number;
  keepWorkspace?: boolean;
  junit?: string;
  summary?: string;
  runGroup?: string;
  mode?: "with-skill" | "without-skill";
  check?: ("readiness" | "triggers" | "artifacts" | "files")[];
}

export function configFrom(flags: Flags, skillPath?: string, more: Record<string, unknown> = {}): Config {
  const overrides = {
    model: flags.model || undefined,
    agent: flags.agent || undefined,
    agent_model: flags.agentModel || undefined,
    base_url: flags.baseUrl || undefined,
    seed: flags.seed,
    "evaluation.trials": flags.trials,
    "execution.concurrency": flags.concurrency,
    "execution.parallel_execution": flags.concurrency === undefined ? undefined : true,
    "execution.cache": flags.cache === false ? false : undefined,
    "optimization.goal": flags.goal,
    "optimization.method": flags.method,
    "optimization.memory": flags.fresh ? false : undefined,
    "budget.max_cost": flags.maxCost,
    "budget.max_tokens": flags.maxTokens,
    "budget.max_rollouts": flags.maxRollouts,
    "output.runs_directory": flags.runsDir || undefined,
    ...more,
  };
  return loadConfig(
    { file: flags.config || undefined, overrides, skillPath },
    { onEvent: (event) => event.type === "notice" && say(`note: ${event.message}`) },
  );
}
