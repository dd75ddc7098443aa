import { homedir } from "node:os";
import { join } from "node:path";
import { estimateTokens, type Step, shellQuote, type Usage } from "@skills-coach/core";
import * as z from "zod";
import { type Account, type Cli, type Launch, placeholderKey, type Transcript } from "./cli.js";
import { contentSchema, recordsOf, textOf } from "./records.js";
import { userSettings } from "./user-settings.js";

const status = z.string();
const itemSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("agent_message"), text: z.string() }),
  z.object({
    type: z.literal("command_execution"),
    command: z.string(),
    aggregated_output: z.string(),
    status,
  }),
  z.object({ type: z.literal("file_change"), changes: z.unknown(), status }),
  z.object({
    type: z.literal("mcp_tool_call"),
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown(),
    result: z.object({ content: contentSchema }).nullish(),
    status,
  }),
]);

const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("item.completed"), item: itemSchema }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({ input_tokens: z.number(), cached_input_tokens: z.number(), output_tokens: z.number() }),
  }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);

function stepOf(item: z.infer<typeof itemSchema>): Step {
  if (item.type === "agent_message") return { type: "message", text: item.text };
  const call = (tool: string, input: unknown, output: string): Step => {
    return { type: "tool", tool, input: JSON.stringify(input), output, failed: item.status !== "completed" };
  };
  if (item.type === "command_execution")
    return call("bash", { command: item.command }, item.aggregated_output);
  if (item.type === "file_change") return call("write_file", item.changes, "");
  return call(`${item.server}__${item.tool}`, item.arguments, textOf(item.result?.content));
}

const preambleTokens = 15_000;

/** Codex counts only a turn that it completes. Of any other, each step is taken to have sent all that went before. */
function estimateUsage(steps: readonly Step[]): Usage {
  const written = estimateTokens(JSON.stringify(steps));
  const context = preambleTokens + written;
  const cachedTokens = steps.length * context;
  return { inputTokens: context + cachedTokens, cachedTokens, outputTokens: written, costUsd: null };
}

function read(records: readonly unknown[]): Transcript {
  const known = recordsOf(recordSchema, records);
  const steps = known.flatMap((record) => (record.type === "item.completed" ? [stepOf(record.item)] : []));
  // Plain `error` events also announce retries, so only a failed turn counts.
  const error = known.find((record) => record.type === "turn.failed")?.error.message;
  const counted = known.find((record) => record.type === "turn.completed")?.usage;
  const usage = counted && {
    inputTokens: counted.input_tokens,
    cachedTokens: counted.cached_input_tokens,
    outputTokens: counted.output_tokens,
    costUsd: null,
  };
  return {
    steps,
    answer: steps.findLast((step) => step.type === "message")?.text ?? "",
    error,
    isRefused: /\b40[123]\b|usage limit|sign in again/i.test(error ?? ""),
    usage: usage ?? estimateUsage(steps),
  };
}

// By default Codex shows the model only the names of skills, which would make every description look alike.
const switchedOff = [
  "plugins",
  "apps",
  "unbounded_connection_retries",
  "enable_request_compression",
  "omit_skill_descriptions",
];

/** `own` are the settings that differ between a key and a login. */
function command({ model, servers, followUp, asModel, web }: Launch, own: string[]): string {
  const config = [
    ...own,
    `approval_policy = "never"`,
    // The commands already run inside our sandbox, and Codex's own can't be nested in it.
    `sandbox_mode = "${asModel ? "read-only" : "danger-full-access"}"`,
    `web_search = "${web ? "live" : "disabled"}"`,
    "analytics.enabled = false",
    "skills.bundled.enabled = false",
    ...[...switchedOff, ...(asModel ? ["shell_tool"] : [])].map((feature) => `features.${feature} = false`),
    asModel ? `model_instructions_file = "$HOME/system.txt"` : "",
    ...servers.map((name) => `mcp_servers.${name} = { url = "$SERVICE_URL/mcp/${name}", required = true }`),
  ];
  const choice = model ? `--model ${shellQuote(model)}` : "";
  return `cat > "$CODEX_HOME/config.toml" <<END\n${config.join("\n")}\nEND
"$CLI" exec ${followUp ? "resume --last" : ""} --json --skip-git-repo-check ${choice} - < "$HOME/prompt.txt"`;
}

const account: Account = {
  locate(env) {
    const folder = env.CODEX_HOME || join(env.HOME ?? homedir(), ".codex");
    const advice =
      'Codex is not logged in with a file. Run `codex -c cli_auth_credentials_store="file" login`, or set OPENAI_API_KEY.';
    return { folder, file: join(folder, "auth.json"), advice };
  },
  usesKeychain: false,
  provider: "openai",
  keyVariables: ["CODEX_API_KEY", "OPENAI_API_KEY"],
  urlVariable: "OPENAI_BASE_URL",
  tokenVariable: "CODEX_ACCESS_TOKEN",
  variables: ["CODEX_ACCESS_TOKEN"],
  sharesSettings: false,
  launch(launch, { folder }) {
    const chosen = userSettings(join(folder, "config.toml"), [
      "model",
      "openai_base_url",
      "chatgpt_base_url",
    ]);
    const own = Object.entries(chosen).map(([key, value]) => `${key} = "${value.replace(/[$`]/g, "\\$&")}"`);
    // With no local environment, files too are read and written where the commands run.
    const environments = launch.asModel
      ? `default = "none"`
      : `default = "sandbox"
environments = [{ id = "sandbox", program = "$HOME/bin/relay", args = ['exec "\\$CLI" exec-server --listen stdio'], initialize_timeout_sec = 60 }]`;
    return `export CODEX_HOME="$HOME/settings"
ln -s ${shellQuote(join(folder, "auth.json"))} "$CODEX_HOME/auth.json"
cat > "$CODEX_HOME/environments.toml" <<END\ninclude_local = false\n${environments}\nEND
${command(launch, own)}`;
  },
};

export const codex: Cli = {
  program: "codex",
  install: "npm install -g @openai/codex",
  skillsFolder: ".agents/skills",
  protocols: ["openai-responses"],
  resumes: true,
  read,
  account,
  script(launch) {
    const own = [
      `model_provider = "gateway"`,
      `model_providers.gateway = { name = "gateway", base_url = "$SERVICE_URL/v1", env_key = "GATEWAY_KEY", request_max_retries = 2, stream_max_retries = 1 }`,
    ];
    return `export CODEX_HOME="$HOME/.codex" GATEWAY_KEY=${placeholderKey}; mkdir -p "$CODEX_HOME"\n${command(launch, own)}`;
  },
};
