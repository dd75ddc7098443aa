// Has the real Claude Code and Codex work through a scripted session, and keeps the logs that they write.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { root } from "../tools.mjs";

const calls = 150;

/** For each file: read it, search, edit it and test. One call in twenty fails. */
function stepAt(index, project) {
  const files = readdirSync(project).filter((name) => name.endsWith(".ts"));
  const file = files[Math.floor(index / 4) % files.length];
  if (index % 20 === 19) return { command: `node --check missing-${index}.js` };
  const [first] = readFileSync(join(project, file), "utf8").split("\n");
  return [
    { command: `cat ${file}`, name: "Read", input: { file_path: join(project, file) } },
    { command: `grep -n "export" *.ts | sed -n '${index},${index + 15}p'` },
    {
      command: `sed -i '1s|$| // ${index}|' ${file}`,
      name: "Edit",
      input: {
        file_path: join(project, file),
        old_string: first,
        new_string: `${first} // ${index}`,
        replace_all: true,
      },
    },
    { command: `wc -l ${file} && echo "✓ checked"` },
  ][index % 4];
}

const said = "That covers this part. Next I will look at how the neighbouring module uses it.";

function anthropicEvents(step, index) {
  const blocks =
    index % 3 === 0 || !step
      ? [
          [
            { type: "text", text: "" },
            { type: "text_delta", text: said },
          ],
        ]
      : [];
  if (step) {
    const partial_json = JSON.stringify(step.input ?? { command: step.command });
    const block = { type: "tool_use", id: `toolu_${randomUUID()}`, name: step.name ?? "Bash", input: {} };
    blocks.push([block, { type: "input_json_delta", partial_json }]);
  }
  const usage = { input_tokens: 100, output_tokens: 1 };
  const message = {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model: "scripted",
    content: [],
    stop_reason: null,
    usage,
  };
  return [
    { type: "message_start", message },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: step ? "tool_use" : "end_turn" },
      usage: { output_tokens: 20 },
    },
    { type: "message_stop" },
  ];
}

function openaiEvents(step, index) {
  const message = { type: "message", role: "assistant", content: [{ type: "output_text", text: said }] };
  const items = index % 3 === 0 || !step ? [message] : [];
  const call = { type: "function_call", name: "exec_command", call_id: `call_${randomUUID()}` };
  if (step) items.push({ ...call, arguments: JSON.stringify({ cmd: step.command }) });
  const response = {
    id: `resp_${randomUUID()}`,
    usage: { input_tokens: 100, output_tokens: 20, total_tokens: 120 },
  };
  return [
    { type: "response.created", response },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response },
  ];
}

const codexConfig = (origin) => `model = "scripted"
model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
analytics.enabled = false
features = { plugins = false, apps = false, enable_request_compression = false }
model_providers.scripted = { name = "scripted", base_url = "${origin}/v1", env_key = "MODEL_KEY" }`;

export async function recordSessions() {
  const dir = mkdtempSync(join(tmpdir(), "retro-record-"));
  const [home, project] = [join(dir, "home"), join(dir, "project")];
  mkdirSync(join(home, ".codex"), { recursive: true });
  let index = 0;
  const server = createServer(async (request, response) => {
    await text(request);
    if (request.method !== "POST") return void response.writeHead(404).end();
    const eventsOf = request.url.includes("messages") ? anthropicEvents : openaiEvents;
    const events = eventsOf(index < calls && stepAt(index, project), index++);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  writeFileSync(join(home, ".codex/config.toml"), codexConfig(origin));

  async function record(program, args, logs) {
    index = 0;
    cpSync(join(root, "packages/workflows/src"), project, { recursive: true });
    const env = {
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      HOME: home,
      MODEL_KEY: "dummy",
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: origin,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    };
    const prompt = "Go through the modules and tidy up their imports.";
    const run = promisify(execFile)(
      join(root, ".tools/agents/node_modules/.bin", program),
      [...args, "--", prompt],
      { cwd: project, env },
    );
    run.child.stdin.end();
    await run;
    const file = readdirSync(join(home, logs), { recursive: true }).find((name) => name.endsWith(".jsonl"));
    return readFileSync(join(home, logs, file), "utf8");
  }

  try {
    const allowed = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"];
    const claude = await record(
      "claude",
      ["-p", "--model", "claude-sonnet-5-6", ...allowed],
      ".claude/projects",
    );
    const codex = await record("codex", ["exec", "--skip-git-repo-check"], ".codex/sessions");
    return { claude, codex, project, calls };
  } finally {
    server.close().closeAllConnections();
    rmSync(dir, { recursive: true });
  }
}
