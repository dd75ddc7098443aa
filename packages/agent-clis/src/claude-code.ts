import { homedir } from "node:os";
import { join } from "node:path";
import { addUsage, noUsage, type Step, shellQuote, toolName, type Usage } from "@skills-coach/core";
import * as z from "zod";
import { type Account, type Cli, type Launch, placeholderKey, type Transcript, writeJson } from "./cli.js";
import { contentSchema, recordsOf, textOf } from "./records.js";
import { userSettings } from "./user-settings.js";

const blockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: contentSchema,
    is_error: z.boolean().optional(),
  }),
]);

const amount = z.number().default(0);
const messageSchema = z.object({
  id: z.string().optional(),
  content: z.array(z.unknown()),
  usage: z
    .object({
      input_tokens: amount,
      cache_read_input_tokens: amount,
      cache_creation_input_tokens: amount,
      output_tokens: amount,
    })
    .optional()
    .catch(undefined),
});

const modelUsageSchema = z.object({
  inputTokens: amount,
  cacheReadInputTokens: amount,
  cacheCreationInputTokens: amount,
  outputTokens: amount,
  costUSD: z.number(),
  costBasis: z.string().optional(),
});

const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["assistant", "user"]), message: messageSchema, error: z.unknown().optional() }),
  z.object({
    type: z.literal("result"),
    is_error: z.boolean(),
    subtype: z.string(),
    result: z.string().optional(),
    modelUsage: z.record(z.string(), modelUsageSchema).default({}),
  }),
]);

/** The result has the totals. A run that was ended early has only its messages, each of which may come in parts. */
function usageIn(records: readonly z.infer<typeof recordSchema>[]): Usage {
  const totals = Object.values(records.findLast((record) => record.type === "result")?.modelUsage ?? {});
  const messages = new Map(
    records.flatMap((record) =>
      record.type === "assistant" ? [[record.message.id, record.message.usage]] : [],
    ),
  );
  const ofModels = totals.map((model) => ({
    inputTokens: model.inputTokens + model.cacheReadInputTokens + model.cacheCreationInputTokens,
    cachedTokens: model.cacheReadInputTokens,
    outputTokens: model.outputTokens,
    costUsd: model.costBasis === "unknown" ? null : model.costUSD,
  }));
  const ofMessages = [...messages.values()]
    .flatMap((usage) => usage ?? [])
    .map((usage) => ({
      inputTokens: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
      cachedTokens: usage.cache_read_input_tokens,
      outputTokens: usage.output_tokens,
      costUsd: null,
    }));
  return (totals.length > 0 ? ofModels : ofMessages).reduce(addUsage, noUsage);
}

const refusals: unknown[] = ["authentication_failed", "billing_error"];

function read(records: readonly unknown[]): Transcript {
  const known = recordsOf(recordSchema, records);
  const transcript: Transcript = { steps: [], answer: "", usage: usageIn(known) };
  const calls = new Map<string, Step & { type: "tool" }>();
  for (const record of known) {
    if (record.type === "result") {
      // A background subagent causes two results, and the last covers both. An API error has the subtype "success".
      transcript.error = record.is_error ? (record.result ?? record.subtype) : undefined;
      transcript.answer = record.is_error ? "" : (record.result ?? "");
      continue;
    }
    transcript.isRefused ||= refusals.includes(record.error);
    for (const block of recordsOf(blockSchema, record.message.content)) {
      if (block.type === "tool_use") {
        const step = {
          type: "tool" as const,
          tool: toolName(block.name),
          input: JSON.stringify(block.input),
          output: "",
          failed: false,
        };
        calls.set(block.id, step);
        transcript.steps.push(step);
      } else if (block.type === "tool_result") {
        Object.assign(calls.get(block.tool_use_id) ?? {}, {
          output: textOf(block.content),
          failed: block.is_error ?? false,
        });
      } else if (record.type === "assistant") transcript.steps.push({ type: "message", text: block.text });
    }
  }
  return transcript;
}

const switchedOff = ["NONESSENTIAL_TRAFFIC", "AUTO_MEMORY", "BUNDLED_SKILLS"].map(
  (name) => `CLAUDE_CODE_DISABLE_${name}=1`,
);

/** `own` are the variables and options that differ between a key and a login. */
function command(
  { model, servers, followUp, asModel, web }: Launch,
  own: { variables: string; options: string; fetches: boolean },
) {
  const mcpServers = Object.fromEntries(
    servers.map((name) => [name, { type: "http", url: `$SERVICE_URL/mcp/${name}` }]),
  );
  const allowed = ["Bash", "Skill", ...servers.map((name) => `mcp__${name}`)];
  const denied = ["AskUserQuestion"];
  (web ? allowed : denied).push("WebSearch");
  (own.fetches ? allowed : denied).push("WebFetch");
  const words = [
    ...switchedOff,
    `CLAUDE_CODE_MAX_RETRIES=2 ${own.variables}`,
    `"$CLI" -p --output-format stream-json --verbose --permission-mode acceptEdits ${own.options}`,
    `--strict-mcp-config --mcp-config "$HOME/mcp.json" --disallowedTools ${denied.join(",")}`,
    asModel
      ? `--tools "" --disable-slash-commands --system-prompt-file "$HOME/system.txt"`
      : `--allowedTools ${allowed.join(",")}`,
    model ? `--model ${shellQuote(model)}` : "",
    followUp ? "--continue" : "",
    `< "$HOME/prompt.txt"`,
  ];
  return `${writeJson("$HOME/mcp.json", { mcpServers })}\n${words.join(" ")}`;
}

const account: Account = {
  locate(env) {
    const folder = env.CLAUDE_CONFIG_DIR || join(env.HOME ?? homedir(), ".claude");
    const advice = "Claude Code is not logged in. Start claude and log in, or set ANTHROPIC_API_KEY.";
    return { folder, file: join(folder, ".credentials.json"), advice };
  },
  usesKeychain: true,
  provider: "anthropic",
  keyVariables: ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"],
  urlVariable: "ANTHROPIC_BASE_URL",
  tokenVariable: "CLAUDE_CODE_OAUTH_TOKEN",
  variables: ["ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL", "CLAUDE_CODE_OAUTH_TOKEN", "USER"],
  sharesSettings: true,
  launch(launch, { folder, env }) {
    const { model } = userSettings(join(folder, "settings.json"), ["model"]);
    // The file tools run within the CLI, so its own rules have to keep them from the login and from these settings.
    const deny = [`Read(/${folder}/**)`, `Edit(/${folder}/**)`, "Read(//proc/**)", "Edit(~/**)"];
    // The Keychain's item is named after the folder, unless that is the usual one.
    const store = process.platform === "darwin" && !env.CLAUDE_CONFIG_DIR ? "" : folder;
    const variables = [
      `CLAUDE_CONFIG_DIR="$HOME/settings" CLAUDE_SECURESTORAGE_CONFIG_DIR=${shellQuote(store)}`,
      `CLAUDE_CODE_SHELL_PREFIX="$HOME/bin/relay" CLAUDE_CODE_TMPDIR="$TMPDIR" SHELL=$(command -v bash)`,
    ];
    // A project's settings could redirect the login, so the project's skills and notes are given as the user's.
    // An import in those notes could name the login.
    return `${writeJson("$HOME/settings/settings.json", { model, permissions: { deny } })}
[ -d .claude/skills ] && ln -s "$PWD/.claude/skills" "$HOME/settings/skills"
[ -f CLAUDE.md ] && [ ! -L CLAUDE.md ] && sed -E 's/(^|[[:space:]])@/\\1/g' CLAUDE.md > "$HOME/settings/CLAUDE.md"
${command(launch, { variables: variables.join(" "), options: "--setting-sources user", fetches: false })}`;
  },
};

export const claudeCode: Cli = {
  program: "claude",
  install: "npm install -g @anthropic-ai/claude-code",
  skillsFolder: ".claude/skills",
  protocols: ["anthropic"],
  resumes: true,
  read,
  account,
  script: (launch) =>
    command(launch, {
      variables: `ANTHROPIC_BASE_URL="$SERVICE_URL" ANTHROPIC_API_KEY=${placeholderKey}`,
      options: "--setting-sources project",
      fetches: true,
    }),
};
