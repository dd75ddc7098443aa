import { boundaryTypes } from "@skills-coach/core";
import { metrics } from "@skills-coach/run-manager";
import * as z from "zod";
import { autoSection } from "./auto.js";
import { checkSection } from "./check.js";
import { duration, flag, names, seconds, section, someOf, temperature, whole } from "./fields.js";

/** The cap on rollouts where none is set. An eval of many cases has a higher one. */
export const defaultMaxRollouts = 500;

const rate = z.number().min(0);

export const configSchema = z.object({
  model: z.string().optional(),
  agent: z.enum(["builtin", "chat", "claude-code", "codex", "openclaw"]).optional(),
  agent_model: z.string().optional(),
  base_url: z.string().optional(),
  seed: z.int().default(1),
  budget: section({
    max_cost: z.number().positive().default(10),
    max_tokens: z.int().min(1).optional(),
    max_rollouts: z.int().min(1).optional(),
    prices: z
      .record(z.string(), z.strictObject({ input: rate, output: rate, cached: rate.optional() }))
      .optional(),
  }),
  sandbox: section({ hosts: names(), variables: names(), files: z.array(z.string()).optional() }),
  secret_variables: z.array(z.string()).optional(),
  check: checkSection,
  auto: autoSection,
  optimization: section({
    method: z.enum(["training_free_grpo", "vanilla_grpo"]).default("training_free_grpo"),
    goal: z.enum(["better", "shorter"]).default("better"),
    margin: z.number().min(0.01).max(0.5).default(0.1),
    description: flag(true),
    memory: flag(true),
  }),
  training_free_grpo: section({
    group_size: whole(5),
    num_epochs: whole(3),
    temperature_learning: temperature(0.7),
    temperature_eval: temperature(0.3),
    max_experiences: whole(30),
    markdown_optimization: section({
      enabled: flag(true),
      focus_areas: names("clarity", "structure", "examples", "completeness"),
    }),
    code_optimization: section({
      enabled: flag(true),
      focus_areas: names("bug_fixes", "error_handling", "performance", "code_quality"),
    }),
    llm_model: z.string().optional(),
  }),
  grpo: section({
    num_variants: whole(4),
    min_iterations: whole(3),
    max_iterations: whole(10),
    early_stop_patience: whole(2),
    optimization_levels: someOf(["skill_md", "code", "config"]),
    code_mutations: z
      .array(
        z.enum([
          "add_caching",
          "add_validation",
          "add_error_handling",
          "optimize_algorithm",
          "refactor_structure",
        ]),
      )
      .default(["add_caching", "add_validation", "add_error_handling", "optimize_algorithm"]),
  }),
  task_generation: section({
    num_training_tasks: z.int().min(1).optional(),
    num_test_tasks: z.int().min(1).optional(),
    probe_boundaries: flag(true),
    boundary_types: someOf(boundaryTypes),
  }),
  evaluation: section({ trials: z.int().min(1).max(100).optional() }),
  execution: section({
    concurrency: whole(4),
    parallel_execution: flag(true),
    timeout_per_task: seconds(300),
    timeout_per_command: seconds(30),
    timeout_per_request: duration.optional(),
    max_retries: whole(6, 0),
    max_turns: whole(20),
    max_reply_tokens: whole(4096),
    cache: flag(true),
    cache_megabytes: whole(500),
    auto_install_deps: flag(false),
  }),
  auto_fix: section({
    enabled: flag(true),
    max_iterations: z.int().min(0).max(2).default(2),
    use_llm_for_fixes: flag(true),
  }),
  output: section({
    use_versioned_runs: flag(true),
    runs_directory: z.string().min(1).optional(),
    keep_latest_symlink: flag(true),
    max_runs_to_keep: whole(10),
    save_intermediate_variants: flag(true),
    save_execution_logs: flag(true),
    save_metadata: flag(true),
  }),
  paths: section({ output_dir: z.string().min(1).default(".") }),
  comparison: section({
    enable_comparison_tool: flag(true),
    auto_compare_with_previous: flag(true),
    comparison_metrics: someOf(metrics),
  }),
});

export type Config = z.infer<typeof configSchema>;
