import { type Step, shellQuote } from "@skills-coach/core";
import * as z from "zod";
import { type Cli, placeholderKey, type Transcript } from "./cli.js";
import { contentSchema, recordsOf, textOf } from "./records.js";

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

function read(records: readonly unknown[]): Transcript {
  const known = recordsOf(recordSchema, records);
  const steps = known.flatMap((record) => (record.type === "item.completed" ? [stepOf(record.item)] : []));
  // Plain `error` events also announce retries, so only a failed turn counts.
  const error = known.find((record) => record.type === "turn.failed")?.error.message;
  return { steps, answer: steps.findLast((step) => step.type === "message")?.text ?? "", error };
}

// By default Codex shows the model only the names of skills, which would make every description look alike.
const switchedOff = [
  "plugins",
  "apps",
  "unbounded_connection_retries",
  "enable_request_compression",
  "omit_skill_descriptions",
];

export const codex: Cli = {
  program: "codex",
  install: "npm install -g @openai/codex",
  skillsFolder: ".agents/skills",
  protocols: ["openai-responses"],
  resumes: true,
  read,
  script({ access, servers, followUp, asModel, web }) {
    const config = [
      `model_provider = "gateway"`,
      `approval_policy = "never"`,
      // Codex already runs inside our sandbox, and its own can't be nested in it.
      `sandbox_mode = "${asModel ? "read-only" : "danger-full-access"}"`,
      `web_search = "${web ? "live" : "disabled"}"`,
      "analytics.enabled = false",
      "skills.bundled.enabled = false",
      ...[...switchedOff, ...(asModel ? ["shell_tool"] : [])].map((feature) => `features.${feature} = false`),
      asModel ? `model_instructions_file = "$HOME/system.txt"` : "",
      `model_providers.gateway = { name = "gateway", base_url = "$SERVICE_URL/v1", env_key = "GATEWAY_KEY", request_max_retries = 2, stream_max_retries = 1 }`,
      ...servers.map((name) => `mcp_servers.${name} = { url = "$SERVICE_URL/mcp/${name}", required = true }`),
    ];
    const model = access.model ? `--model ${shellQuote(access.model)}` : "";
    return `mkdir -p "$HOME/.codex"; cat > "$HOME/.codex/config.toml" <<END\n${config.join("\n")}\nEND
GATEWAY_KEY=${placeholderKey} "$CLI" exec ${followUp ? "resume --last" : ""} --json --skip-git-repo-check ${model} - < "$HOME/prompt.txt"`;
  },
};
