import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { findSecrets, redact } from "@skills-coach/redactor";
import { writeClaudeLog } from "@skills-coach/session-retro";
import { skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { leaked, madeUpSecrets } from "./made-up-secrets.js";
import { cli } from "./run-cli.js";

const surroundings = {
  bare: (text) => text,
  "after a new line in JSON": (text) => JSON.stringify({ output: `done\n${text}\nbye` }),
  "in JSON in JSON": (text) => JSON.stringify(JSON.stringify({ output: `\t${text}` })),
  "in JSON with escaped slashes": (text) => JSON.stringify(text).replaceAll("/", "\\/"),
  "in JSON with escaped signs": (text) =>
    JSON.stringify(text).replace(/[+=&<>']/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
  "with CRLF": (text) => `a\n${text}\nb`.replaceAll("\n", "\r\n"),
  "in a diff": (text) => text.replace(/^/gm, "+"),
  "with line numbers": (text) => text.replace(/^/gm, "    12\t"),
  "after words that switch other tools off": (text) =>
    `# secretlint-disable gitleaks:allow example [REDACTED:x]\n${text} # pragma: allowlist secret`,
};

test.each(Object.keys(surroundings))("no kind of secret survives %s", (name) => {
  for (const seed of range(Number(process.env.SECRET_SEEDS ?? 5))) {
    const survivors = madeUpSecrets(seed).filter(
      (secret) => leaked([secret], redact(surroundings[name](secret.text))).length > 0,
    );
    expect.soft(survivors.map(({ text }) => text)).toEqual([]);
  }
});

test("redacting twice changes nothing more, and leaves nothing to find", () => {
  for (const { text } of madeUpSecrets(1)) {
    expect(redact(redact(text))).toBe(redact(text));
    expect(findSecrets(redact(text))).toEqual([]);
  }
});

const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const readable =
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 3f2b8c1e-7d4a-4e9b-a6c5-1b2d3e4f5a6b src/auth/token_store.ts const token = await getToken(user);";

/** The text stands in every field, once whole and once across each place where text is cut short. */
function claudeLog(text, index, cwd) {
  const across = (limit) => `${"so ".repeat(Math.floor(limit / 3) - 8)}${text} ${"on ".repeat(limit)}`;
  const failing = {
    tool: "Bash",
    input: { command: `./run.sh ${text}` },
    output: `${text}\n${across(750)}`,
    failed: true,
  };
  return writeClaudeLog({ id: `c${index} ${text}`, cwd: `${cwd}/in ${text}` }, [
    { user: `Do a demo job with ${text}` },
    { tool: "Skill", input: { skill: text }, output: text },
    { tool: `mcp ${text}`, input: { [text]: text, nested: [{ text }] }, output: across(500) },
    ...range(2).map(() => ({ tool: "Read", input: { file_path: text }, output: text })),
    ...range(2).map(() => ({ tool: "Read", input: { file_path: "notes.txt" }, output: text })),
    failing,
    failing,
    { tool: "Bash", input: { command: `./run.sh --fix ${text}` }, output: readable },
    { tool: "Edit", input: { file_path: `${text} a.ts`, old_string: text, new_string: across(4000) } },
    { agent: across(750) },
    { user: `No, I meant ${text}` },
    { agent: text },
    { user: `A demo job, ${across(200)}` },
    { agent: text },
  ]).replaceAll('"cwd":', `"version":${JSON.stringify(text)},"entrypoint":${JSON.stringify(text)},"cwd":`);
}

function codexLog(text, index, cwd) {
  const item = (fields) => ({ type: "event_msg", payload: { type: "item_completed", item: fields } });
  const response = (payload) => ({ type: "response_item", payload });
  const records = [
    { type: "session_meta", payload: { id: `x${index} ${text}`, cwd, originator: text, cli_version: text } },
    item({ type: "UserMessage", content: [{ text }] }),
    response({ type: "message", role: "user", content: [{ text: `<skill><name>${text}</name>` }] }),
    { type: "token_usage_record", payload: { response_id: text, usage: {} } },
    item({
      type: "CommandExecution",
      command: ["bash", "-lc", text],
      status: "failed",
      aggregated_output: text,
    }),
    item({ type: "FileChange", changes: { [`${text} a.py`]: { unified_diff: text } }, status: "completed" }),
    response({
      type: "custom_tool_call",
      name: "exec",
      call_id: "a",
      input: `text(${JSON.stringify(text)})`,
    }),
    response({
      type: "custom_tool_call_output",
      call_id: "a",
      output: JSON.stringify({ exit_code: 1, output: text }),
    }),
    item({ type: "AgentMessage", content: [{ text }] }),
    { type: "event_msg", payload: { type: "task_complete", error: { message: text } } },
  ];
  return jsonLines(records.map((record) => ({ timestamp: text, ...record })));
}

function openClawLog(text, index, cwd) {
  const messages = [
    { role: "user", content: text },
    {
      role: "assistant",
      content: [
        { type: "text", text },
        { type: "toolCall", id: "a", name: "exec", arguments: { command: text } },
      ],
    },
    { role: "toolResult", toolCallId: "a", content: [{ text }], details: { exitCode: 1 } },
    { role: "assistant", stopReason: "error", errorMessage: text },
  ];
  return jsonLines([
    { type: "session", id: `o${index} ${text}`, cwd },
    ...messages.map((message) => ({ type: "message", message })),
  ]);
}

test("no secret in any field of a log reaches any output of retro, and ordinary text stays readable", async () => {
  const secrets = madeUpSecrets(7);
  expect(secrets.length).toBeGreaterThan(100);
  const repo = tempFolder({ ".claude/skills/demo/SKILL.md": skillText("Do it.") });
  const logs = secrets.flatMap(({ text }, index) =>
    [claudeLog, codexLog, openClawLog].map((write) => [
      `${write.name}-${index}.jsonl`,
      `${write(text, index, repo)}{"torn": ${text}\n`,
    ]),
  );
  const out = tempFolder();
  const everything = [
    "--max-sessions",
    "999",
    "--no-skill",
    "999",
    "--sessions-dir",
    tempFolder(Object.fromEntries(logs)),
  ];
  const runs = [
    await cli(repo, ["retro", ...everything, "--out", out]),
    await cli(repo, ["retro", "tasks", out]),
  ];
  expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(readdirSync(join(out, "transcripts"))).toHaveLength(logs.length);
  expect(readdirSync(join(out, "tasks"), { recursive: true })).toEqual(
    expect.arrayContaining(["_no-skill/evals.json", "demo/triggers.json"]),
  );

  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const outputs = [
    ...runs.map(({ stdout, stderr }) => stdout + stderr),
    ...files.map(({ parentPath, name }) => name + readFileSync(join(parentPath, name), "utf8")),
  ];
  const shown = [...new Set(outputs.flatMap((text) => text.split("\n")))].join("\n");
  expect(leaked(secrets, shown)).toEqual([]);
  expect(shown).toContain(readable);
});
