import * as z from "zod";

// The files of `retro` keep the names of skill-retro's fields. What we add has a default, so that its files are read too.

/** The agents whose sessions `retro` reads, by the names that its files use. */
export type Harness = "claude" | "codex" | "openclaw";

const tally = z.number().min(0).default(0);
const names = z.array(z.string()).default([]);
const version = z.literal(1, "was written by a newer version of Skills Coach").default(1);

const skippedLinesSchema = z.object({ torn: tally, unknown: tally, too_long: tally });
/** Lines of a log that were counted and passed over. */
export type SkippedLines = z.infer<typeof skippedLinesSchema>;

const signalsSchema = z.object({
  /** A failed command that was run again, with no edit between, and failed again. */
  repeated_failures: tally,
  /** The same part of a file read again, with no edit of it between. */
  files_read_again: tally,
  corrections: tally,
  interruptions: tally,
  /** Code files that were edited after the last test, build or run. */
  untested_edits: tally,
});
export type Signals = z.infer<typeof signalsSchema>;
export type Signal = keyof Signals;

/** `input` includes `cached`. */
const tokensSchema = z.object({ input: tally, cached: tally, output: tally });

const sessionSchema = z.object({
  harness: z.string().default(""),
  meta: z.object({
    id: z.string(),
    cwd: z.string().nullish(),
    started_at: z.string().nullish(),
    originator: z.string().nullish(),
    thread_source: z.string().nullish(),
    cli_version: z.string().nullish(),
    parent_id: z.string().optional(),
  }),
  stats: z
    .object({
      user_turns: tally,
      assistant_turns: tally,
      tool_calls: tally,
      repeated_tool_calls: tally,
      error_outputs: tally,
      api_errors: tally,
      first_ts: z.string().nullish(),
      last_ts: z.string().nullish(),
      has_code_edits: z.boolean().default(false),
    })
    .prefault({}),
  tokens: tokensSchema.prefault({}),
  signals: signalsSchema.prefault({}),
  /** The first request, and the first instance of each signal. */
  examples: z.partialRecord(z.enum(["request", ...signalsSchema.keyof().options]), z.string()).default({}),
  skills_used: names,
  skill_loads: z
    .array(z.object({ skill: z.string(), by_model: tally, by_user: tally, errors_after: tally }))
    .default([]),
  subagent_skills: names,
  /** Requests that fit the description of a skill that was not loaded. */
  missed: z.array(z.object({ skill: z.string(), requests: tally, example: z.string() })).default([]),
  file: z.string().default(""),
  inherited_events: tally,
  skipped_lines: skippedLinesSchema.prefault({}),
  repo_match: z.string().default("path"),
  modified_at: z.string().default(""),
  sampled: z.boolean().default(false),
  transcript_path: z.string().optional(),
});
export type InventorySession = z.infer<typeof sessionSchema>;

const skillSchema = z.object({
  name: z.string(),
  /** Of its SKILL.md. */
  path: z.string(),
  description: z.string().default(""),
  bytes: tally,
  modified_at: z.string().default(""),
  triggers_by_itself: z.boolean().default(true),
});
export type InventorySkill = z.infer<typeof skillSchema>;

const skillSignalsSchema = z.object({
  name: z.string(),
  uses: tally,
  sessions: tally,
  errors_after_loading: tally,
  missed_requests: tally,
  never_used: z.boolean(),
});
export type SkillSignals = z.infer<typeof skillSignalsSchema>;

/** Over every session in the window, sampled or not. */
const totalsSchema = z.object({
  tool_calls: tally,
  tool_errors: tally,
  tokens: tokensSchema.prefault({}),
  signals: signalsSchema.prefault({}),
  skills: z.array(skillSignalsSchema).default([]),
  skipped_lines: skippedLinesSchema.prefault({}),
  unreadable: z.array(z.object({ file: z.string(), reason: z.string() })).default([]),
});

export const inventorySchema = z.object({
  version,
  generated_at: z.string().default(""),
  harness: z.string().default("mixed"),
  sources: z
    .record(z.string(), z.object({ home: z.string().optional(), records_in_window: tally }))
    .default({}),
  repo: z.string().default(""),
  repo_name: z.string().default(""),
  window_days: z.number().default(45),
  skills: z.array(skillSchema).default([]),
  skill_usage: z.record(z.string(), z.number()).default({}),
  redactions: z.record(z.string(), z.number()).default({}),
  stats: z.object({
    session_records_in_window: tally,
    sessions_in_repo: tally,
    sessions_considered: tally,
    sessions_sampled: tally,
    skills_found: tally,
    skills_used: tally,
    sessions_matched_by_name_only: tally,
  }),
  totals: totalsSchema.prefault({}),
  /** Those that can be scored: they have a reply and a tool call. */
  sessions: z.array(sessionSchema),
  /** Subagents, and sessions with no tool call. They count in `totals`. */
  other_sessions: z.array(sessionSchema).default([]),
});
export type Inventory = z.infer<typeof inventorySchema>;

const rulingSchema = z.object({ label: z.string(), reason: z.string() });
export type Ruling = z.infer<typeof rulingSchema>;

const suggestionSchema = z.object({
  skill: z.string(),
  change: z.string(),
  evidence: z.string(),
  sessions: names,
  proposed_path: z.string().optional(),
  diff: z.string(),
});
export type Suggestion = z.infer<typeof suggestionSchema>;

const share = z.number().min(0).max(1);

export const retroReportSchema = z.object({
  version,
  title: z.string().default(""),
  generated_at: z.string().default(""),
  harness: z.string().default(""),
  handle: z.string().default(""),
  /** Who gave the labels: `signals`, `scores file`, `sample`, or a model's id. */
  labelled_by: z.string().default("scores file"),
  stats: z.object({
    sessions_analyzed: tally,
    sessions_scanned: tally,
    sessions_considered: z.number().optional(),
    skills_found: tally,
    skills_used: tally,
    window_days: tally,
  }),
  scores: z.object({ efficiency: share, code_quality: share, skill_coverage: share, overall: share }),
  grade: z.string(),
  top_findings: z.array(z.string()),
  suggestions: z.array(suggestionSchema),
  no_suggestion: z.array(z.object({ finding: z.string(), reason: z.string() })).default([]),
  /** What `retro apply` writes, one for each skill. `base_sha256` is null for a new skill. */
  proposals: z
    .array(
      z.object({
        skill: z.string(),
        path: z.string(),
        proposed: z.string(),
        base_sha256: z.string().nullable(),
      }),
    )
    .default([]),
  session_scores: z
    .record(
      z.string(),
      z.object({ efficiency: rulingSchema, code_quality: rulingSchema, request: z.string().optional() }),
    )
    .default({}),
  totals: totalsSchema.omit({ unreadable: true }).optional(),
  warnings: names,
});
export type RetroReport = z.infer<typeof retroReportSchema>;
