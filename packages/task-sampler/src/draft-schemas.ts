import * as z from "zod";

/** Strict output demands every field, but a server that ignores the schema lets the model leave out empty ones. */
function withBlanks<Schema extends z.ZodType>(blanks: object, schema: Schema) {
  return z.preprocess((value) => (typeof value === "object" ? { ...blanks, ...value } : value), schema);
}

const answerChecks = ["contains", "not_contains", "matches", "judge"] as const;
const workChecks = ["file_exists", "json_path", "script", "tool_called", "tool_order"] as const;

const work = withBlanks(
  { steps: [] },
  z.object({
    steps: z.array(z.object({ write_to: z.string().nullable(), text: z.string() })),
    answer: z.string(),
  }),
);

const toolsDraft = withBlanks(
  { scenario: "", input_files: [], setup: [] },
  z.object({
    scenario: z.string(),
    request: z.string(),
    input_files: z.array(z.object({ path: z.string(), content: z.string() })),
    setup: z.array(z.string()),
    solution: work,
    wrong_solution: work,
    checks: z.array(
      withBlanks(
        { path: null, rivals: [] },
        z.object({
          type: z.enum([...answerChecks, ...workChecks]),
          path: z.string().nullable(),
          value: z.string(),
          rivals: z.array(z.string()),
        }),
      ),
    ),
  }),
);

/** An agent with no tools can only answer, so its tasks have no files and no commands. */
const chatDraft = withBlanks(
  { scenario: "" },
  z.object({
    scenario: z.string(),
    request: z.string(),
    answer: z.string(),
    wrong_answer: z.string(),
    checks: z.array(
      withBlanks(
        { rivals: [] },
        z.object({ type: z.enum(answerChecks), value: z.string(), rivals: z.array(z.string()) }),
      ),
    ),
  }),
);

/** For a model that can't write checks. */
const simpleDraft = z.object({
  request: z.string(),
  answer: z.string(),
  key_text: z.string(),
  wrong_key_texts: z.array(z.string()),
});

export const draftSchemas = { tools: toolsDraft, chat: chatDraft, simple: simpleDraft };

export type DraftForm = keyof typeof draftSchemas;
export type ToolsDraft = z.infer<typeof toolsDraft>;
export type WrittenDraft = z.infer<(typeof draftSchemas)[DraftForm]>;
