import { type Step, shellQuote, toolName } from "@skills-coach/core";
import * as z from "zod";
import { type Cli, placeholderKey, type Transcript, writeJson } from "./cli.js";
import { contentSchema, recordsOf, textOf } from "./records.js";

const blockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("toolCall"), id: z.string(), name: z.string(), arguments: z.unknown() }),
]);

const rowSchema = z.object({
  message: z.discriminatedUnion("role", [
    z.object({ role: z.literal("assistant"), content: z.array(z.unknown()) }),
    z.object({
      role: z.literal("toolResult"),
      toolCallId: z.string(),
      content: contentSchema,
      isError: z.boolean().optional(),
      details: z.object({ exitCode: z.number().nullish() }).nullish(),
    }),
  ]),
});

const resultSchema = z.object({
  status: z.string(),
  final: z.string(),
  error: z.object({ message: z.string() }).optional(),
});

const wrapperSchema = z.object({ id: z.string(), args: z.unknown() });

/** MCP tools are called through `tool_call`, by an id that ends in their name. */
function callOf(name: string, input: unknown): Step {
  const wrapped = name === "tool_call" ? wrapperSchema.safeParse(input).data : undefined;
  const tool = toolName(wrapped?.id.split(":").at(-1) ?? name);
  return {
    type: "tool",
    tool,
    input: JSON.stringify((wrapped ? wrapped.args : input) ?? {}),
    output: "",
    failed: false,
  };
}

function read(records: readonly unknown[]): Transcript {
  const steps: Step[] = [];
  const calls = new Map<string, Step>();
  for (const { message } of recordsOf(rowSchema, records)) {
    if (message.role === "toolResult") {
      // A shell command that fails is no `isError`.
      const failed = Boolean(message.isError || message.details?.exitCode);
      Object.assign(calls.get(message.toolCallId) ?? {}, { output: textOf(message.content), failed });
      continue;
    }
    for (const block of recordsOf(blockSchema, message.content)) {
      const step: Step =
        block.type === "text" ? { type: "message", text: block.text } : callOf(block.name, block.arguments);
      if (block.type === "toolCall") calls.set(block.id, step);
      steps.push(step);
    }
  }
  const result = recordsOf(resultSchema, records).at(-1);
  const error = result?.status === "ok" ? undefined : (result?.error?.message ?? result?.status);
  return { steps, answer: result?.final ?? "", error };
}

/** The transcript is only in the database. The Node that OpenClaw needs can read it, and ours may not. */
const printRecords = `
  const [state] = process.argv.slice(1);
  const out = require("node:fs").readFileSync(state + "/out.json", "utf8");
  console.log(JSON.stringify(JSON.parse(out.slice(out.search(/^\\{/m)))));
  const database = new (require("node:sqlite").DatabaseSync)(state + "/agents/main/agent/openclaw-agent.sqlite");
  for (const row of database.prepare("select event_json, event_zstd from transcript_events order by seq").all()) {
    console.log(row.event_json ?? require("node:zlib").zstdDecompressSync(row.event_zstd).toString());
  }`;

// Every run has a fresh home, so its 30 MB of compile cache would be written and never read.
const quickStart = "NODE_DISABLE_COMPILE_CACHE=1 OPENCLAW_NO_RESPAWN=1";

const apis = {
  anthropic: "anthropic-messages",
  "openai-responses": "openai-responses",
  "openai-chat": "openai-completions",
};

export const openclaw: Cli = {
  program: "openclaw",
  install: "npm install -g openclaw",
  skillsFolder: "skills",
  protocols: ["openai-chat", "anthropic", "openai-responses"],
  resumes: false,
  read,
  script({ model = "", skills, servers }, protocol) {
    const provider = {
      baseUrl: protocol === "anthropic" ? "$SERVICE_URL" : "$SERVICE_URL/v1",
      apiKey: placeholderKey,
      api: apis[protocol],
      models: [
        {
          id: model,
          name: model,
          contextWindow: 200_000,
          maxTokens: 8192,
          compat: { supportsUsageInStreaming: true },
        },
      ],
    };
    const stubs = servers.map((name) => [
      name,
      { url: `$SERVICE_URL/mcp/${name}`, transport: "streamable-http" },
    ]);
    const config = {
      models: { providers: { gateway: provider }, catalogRefresh: { enabled: false } },
      // Naming the skills keeps the bundled ones out.
      agents: { defaults: { model: { primary: `gateway/${model}` }, skills } },
      memory: { search: { enabled: false } },
      mcp: { servers: Object.fromEntries(stubs) },
      // The sandbox resolves no names. Its proxy does, and decides where a request may go.
      tools: { web: { fetch: { useTrustedEnvProxy: true } } },
      // Pruning a store of one session takes seconds, in worker threads.
      session: { maintenance: { mode: "warn" } },
    };
    return `state=$(mktemp -d); ${writeJson("$state/run.json", config)}
${quickStart} "$CLI" agent exec --config "$state/run.json" --cwd "$PWD" --state-dir "$state" --json --timeout 86400 --message-file "$HOME/prompt.txt" > "$state/out.json"
node --no-warnings -e ${shellQuote(printRecords)} "$state" 2>/dev/null`;
  },
};
