/**
 * Keys that the config.yaml of Skills-Coach 2.3 ships with. They are accepted so that the file loads.
 * They have no effect: most tune a stand-in for something that is measured here, or turn off a safeguard.
 */
const bySection: Record<string, string> = {
  training_free_grpo:
    "experience_confidence_threshold max_tokens_summary max_tokens_advantage max_tokens_variant",
  "training_free_grpo.command_optimization": `enabled analyze_execution_results improve_poor_commands
    min_output_threshold test_improved_commands max_command_timeout`,
  "training_free_grpo.code_optimization": "optimize_files",
  grpo: `mutation_strategy diversity_weight min_variant_diversity switch_strategy_on_stagnation
    exploration_mode_threshold use_validation_set validation_split overfitting_penalty`,
  task_generation: `standard_ratio advanced_ratio boundary_ratio ensure_diversity max_similarity local_file_ratio
    api_task_ratio offline_task_ratio`,
  evaluation: "pass_threshold_default min_improvement max_regression_count",
  "evaluation.weights": "pass_rate avg_score standard_score advanced_score",
  execution: "track_performance stuck_process_timeout_minutes",
  grpo_execution: "mode",
  evaluation_execution: "mode",
  logging: "verbose save_intermediate log_mutations",
  paths: "tasks_dir exec_results_dir",
  experimental: "multi_objective failure_driven_mutations adaptive_task_generation",
  immutability: "never_modify_original always_work_in_optimized create_optimized_early",
  failure_analysis:
    "enabled extract_error_messages categorize_errors generate_fix_suggestions error_categories",
  auto_fix: "fix_categories confidence_threshold backup_before_fix stop_on_regression",
  code_capability: `enabled analyze_before_task_generation detect_parameters detect_input_formats
    detect_output_formats cache_analysis`,
  code_fix: `enabled suggest_parameter_additions suggest_error_handling suggest_validation generate_code_patches
    confidence_threshold`,
  retention: `consider_training_improvement consider_partial_improvement preserve_code_improvements
    min_test_improvement min_train_improvement improvement_types`,
  error_reporting: `enabled include_error_analysis include_fix_suggestions include_code_locations
    estimate_fix_difficulty group_similar_errors`,
  incremental_optimization: "enabled phases preserve_between_phases stop_on_regression",
};

export const inertKeys = Object.entries(bySection).flatMap(([section, keys]) =>
  keys.split(/\s+/).map((key) => `${section}.${key}`),
);
