import { type GateSettings, planGate } from "@skills-coach/evaluator";
import type { RepairSettings } from "@skills-coach/failure-analyzer";
import type { OptimizerSettings } from "@skills-coach/grpo-optimizer";
import type { SamplerSettings } from "@skills-coach/task-sampler";
import type { Config } from "./schema.js";

export function samplerSettings({
  task_generation: tasks,
  training_free_grpo: grpo,
  optimization: { goal, margin },
  seed,
}: Config): SamplerSettings {
  const usual = tasks.probe_boundaries ? 10 : 8;
  const test = goal === "shorter" ? planGate({ tasks: usual, margin }).tasks : usual;
  return {
    train: tasks.num_training_tasks ?? (tasks.probe_boundaries ? 16 : 12),
    test: tasks.num_test_tasks ?? test,
    boundaryTypes: tasks.probe_boundaries ? tasks.boundary_types : [],
    temperature: grpo.temperature_learning,
    seed,
  };
}

export function repairSettings({
  auto_fix: fix,
  grpo,
  training_free_grpo: { code_optimization },
}: Config): RepairSettings {
  const code = code_optimization.enabled && grpo.optimization_levels.includes("code");
  const mutates = (...kinds: string[]) => grpo.code_mutations.some((kind) => kinds.includes(kind));
  return {
    rounds: fix.enabled ? fix.max_iterations : 0,
    code,
    harden: code && mutates("add_validation", "add_error_handling"),
    speedUp: code && mutates("add_caching", "optimize_algorithm"),
    config: grpo.optimization_levels.includes("config"),
    codeFocus: code ? [...code_optimization.focus_areas, ...grpo.code_mutations] : [],
  };
}

export function optimizerSettings(config: Config): OptimizerSettings {
  const { optimization, training_free_grpo: free, grpo } = config;
  const { code: scripts, config: files, codeFocus: focusAreas } = repairSettings(config);
  return {
    method: optimization.goal === "shorter" ? "shorter" : optimization.method,
    groupSize: free.group_size,
    epochs: free.num_epochs,
    maxLessons: free.max_experiences,
    temperature: free.temperature_learning,
    markdown: free.markdown_optimization.enabled
      ? { focusAreas: free.markdown_optimization.focus_areas }
      : null,
    code: scripts || files ? { focusAreas, scripts, config: files } : null,
    vanilla: {
      variants: grpo.num_variants,
      minIterations: grpo.min_iterations,
      maxIterations: grpo.max_iterations,
      patience: grpo.early_stop_patience,
    },
  };
}

/** With a fixed number of trials there is one look, which takes all of a set of tasks that the user gave. */
export function gateSettings(config: Config, given?: number): GateSettings {
  const { trials } = config.evaluation;
  const { goal, margin } = config.optimization;
  return {
    tasks: trials && given ? given : samplerSettings(config).test,
    mostTasks: given,
    trials,
    ...(goal === "shorter" ? { margin, subject: "The shorter skill" } : {}),
  };
}
