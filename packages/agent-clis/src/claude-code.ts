import { type Step, shellQuote, toolName } from "@skills-coach/core";
import * as z from "zod";
import { type Cli, placeholderKey, type Transcript, writeJson } from "./cli.js";
import { contentSchema, recordsOf, textOf } from "./records.js";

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

const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["assistant", "user"]), message: z.object({ content: z.array(z.unknown()) }) }),
  z.object({
    type: z.literal("result"),
    is_error: z.boolean(),
    subtype: z.string(),
    result: z.string().optional(),
    modelUsage: z
      .record(z.string(), z.object({ costUSD: z.number(), costBasis: z.string().optional() }))
      .default({}),
  }),
]);

function read(records: readonly unknown[]): Transcript {
  const transcript: Transcript = { steps: [], answer: "" };
  const calls = new Map<string, Step & { type: "tool" }>();
  for (const record of recordsOf(recordSchema, records)) {
    if (record.type === "result") {
      // A background subagent causes two results, and the last covers both. An API error has the subtype "success".
      const models = Object.values(record.modelUsage);
      const priced = models.length > 0 && models.every(({ costBasis }) => costBasis !== "unknown");
      transcript.costUsd = priced ? models.reduce((total, { costUSD }) => total + costUSD, 0) : undefined;
      transcript.error = record.is_error ? (record.result ?? record.subtype) : undefined;
      transcript.answer = record.is_error ? "" : (record.result ?? "");
      continue;
    }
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

export const claudeCode: Cli = {
  program: "claude",
  install: "npm install -g @anthropic-ai/claude-code",
  skillsFolder: ".claude/skills",
  protocols: ["anthropic"],
  resumes: true,
  read,
  script({ access, servers, followUp, asModel, web }) {
    const mcpServers = Object.fromEntries(
      servers.map((name) => [name, { type: "http", url: `$SERVICE_URL/mcp/${name}` }]),
    );
    const allowed = ["Bash", "Skill", "WebFetch", ...servers.map((name) => `mcp__${name}`)];
    const denied = ["AskUserQuestion"];
    (web ? allowed : denied).push("WebSearch");
    const command = [
      ...switchedOff,
      `CLAUDE_CODE_MAX_RETRIES=2 ANTHROPIC_BASE_URL="$SERVICE_URL"`,
      `${access.isLogin ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY"}=${placeholderKey}`,
      `"$CLI" -p --output-format stream-json --verbose --setting-sources project --permission-mode acceptEdits`,
      `--strict-mcp-config --mcp-config "$HOME/mcp.json" --disallowedTools ${denied.join(",")}`,
      asModel
        ? `--tools "" --disable-slash-commands --system-prompt-file "$HOME/system.txt"`
        : `--allowedTools ${allowed.join(",")}`,
      access.model ? `--model ${shellQuote(access.model)}` : "",
      followUp ? "--continue" : "",
      `< "$HOME/prompt.txt"`,
    ];
    return `${writeJson("$HOME/mcp.json", { mcpServers })}\n${command.join(" ")}`;
  },
};
