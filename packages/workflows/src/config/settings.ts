import type { RepairSettings } from "@skills-coach/failure-analyzer";
import type { OptimizerSettings } from "@skills-coach/grpo-optimizer";
import type { SamplerSettings } from "@skills-coach/task-sampler";
import type { Config } from "./schema.js";

export function samplerSettings({
  task_generation: tasks,
  training_free_grpo: grpo,
  seed,
}: Config): SamplerSettings {
  return {
    train: tasks.num_training_tasks ?? (tasks.probe_boundaries ? 16 : 12),
    test: tasks.num_test_tasks ?? (tasks.probe_boundaries ? 10 : 8),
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
  return {
    rounds: fix.enabled ? fix.max_iterations : 0,
    code,
    config: grpo.optimization_levels.includes("config"),
    codeFocus: code ? [...code_optimization.focus_areas, ...grpo.code_mutations] : [],
  };
}

export function optimizerSettings({
  optimization,
  training_free_grpo: free,
  grpo,
}: Config): OptimizerSettings {
  return {
    method: optimization.method,
    groupSize: free.group_size,
    epochs: free.num_epochs,
    maxLessons: free.max_experiences,
    temperature: free.temperature_learning,
    focusAreas: free.markdown_optimization.focus_areas,
    vanilla: {
      variants: grpo.num_variants,
      minIterations: grpo.min_iterations,
      maxIterations: grpo.max_iterations,
      patience: grpo.early_stop_patience,
    },
  };
}
