import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { longestLogLine, readLog } from "./index.js";

const timestamp = "2027-01-02T08:00:00.000Z";
const place = { uuid: "u", timestamp, cwd: "/p", sessionId: "s" };
const usage = {
  input_tokens: 1,
  cache_creation_input_tokens: 2,
  cache_read_input_tokens: 3,
  output_tokens: 4,
};

const user = (content) => ({ parentUuid: null, type: "user", message: { role: "user", content }, ...place });
const reply = (...content) => ({
  parentUuid: "u",
  message: { id: "m", role: "assistant", content, stop_reason: null, usage },
  type: "assistant",
  ...place,
});
const call = (id, name, input) => ({ type: "tool_use", id, name, input });
const result = (id, content, more = {}) => ({ tool_use_id: id, type: "tool_result", content, ...more });

const claude = (text, data) => [
  user("go"),
  { type: "api-request-blob", message: { content: text } },
  reply({ type: "text", text }),
  reply(call("a", "Bash", { command: text })),
  user([result("a", text, { is_error: false })]),
  reply(call("b", "Edit", { file_path: text, old_string: text, new_string: "é" })),
  user([result("b", [{ type: "text", text }], { is_error: true })]),
  reply(
    call("c", "mcp__x__y", { data, list: [{ type: "text" }], usage }),
    call("d", "Read", { file_path: "f" }),
  ),
  user([result("c", text), result("d", text, { is_error: true })]),
  reply(call("e", "mcp__x__y", { list: [{ data }], usage })),
];

const line = (type, payload) => ({ timestamp, type, payload });
const item = (fields) => line("event_msg", { type: "item_completed", item: fields, completed_at_ms: 1 });
const called = (call_id, name, input) =>
  line("response_item", { type: "function_call", name, arguments: JSON.stringify(input), call_id });
const output = (call_id, text) =>
  line("response_item", { type: "function_call_output", call_id, output: text });
const ran = (id, command, status, aggregated_output) =>
  item({
    type: "CommandExecution",
    id,
    command: ["/bin/bash", "-lc", command],
    cwd: "/p",
    status,
    aggregated_output,
  });
const meta = line("session_meta", { id: "s", cwd: "/p" });

const codex = (text, data) => [
  meta,
  item({ type: "UserMessage", content: [{ text }] }),
  item({ type: "AgentMessage", content: [{ text }] }),
  called("a", "exec_command", { cmd: text }),
  line("token_usage_record", {
    response_id: "r",
    usage: { input_tokens: 9, cached_input_tokens: 5, output_tokens: 2 },
  }),
  ran("a", text, "completed", text),
  output("a", text),
  called("b", "other", { data }),
  output("b", text),
  ran("c", text, "failed", text),
];

const openclaw = (text, data) => [
  { type: "session", id: "s", cwd: "/p" },
  { type: "message", message: { role: "user", content: text } },
  {
    type: "message",
    message: {
      role: "assistant",
      content: [{ type: "toolCall", id: "a", name: "tool_call", arguments: { id: text, args: data } }],
    },
  },
  { type: "message", message: { role: "toolResult", toolCallId: "a", content: [{ text }], details: data } },
];

const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Everything that the reader gives, with the lazy texts decoded. */
async function readFile(file) {
  const events = [];
  const decoded = (event) =>
    Object.fromEntries(
      Object.entries(event).map(([name, value]) => [name, typeof value === "function" ? value() : value]),
    );
  const summary = await readLog(
    { file },
    { onEvent: (event, _, key) => events.push({ ...decoded(event), key }) },
  );
  return { ...summary, events, calls: events.filter(({ type }) => type === "tool") };
}
const read = (content) => readFile(join(tempFolder({ "log.jsonl": content }), "log.jsonl"));

/** A space after the first brace keeps a line from being skimmed. */
const unskimmable = (log) => log.replace(/^\{/gm, "{ ");

const structure = [
  '"',
  "\\",
  '"}]},"uuid":"x"',
  '},{"type":"tool_use"',
  '"is_error":true',
  '"usage":{',
  '"status":"completed"',
  "→ 日本語 🙂",
  "\n",
];
const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...structure), fc.string()), { maxLength: 6 })
  .map((parts) => parts.join(""));

test("skimming a log gives what parsing it gives, whatever its texts hold", () =>
  fc.assert(
    fc.property(
      fc.constantFrom(claude, codex),
      awkwardText,
      fc.jsonValue({ maxDepth: 2 }),
      async (write, text, data) => {
        const log = linesOf(write(text, data));
        expect(await read(log)).toEqual(await read(unskimmable(log)));
      },
    ),
    { numRuns: 150 },
  ));

const samples = join(import.meta.dirname, "../../../../../shared/samples/agent-logs");

test.runIf(existsSync(samples))(
  "and so it does on the agents' own logs (skipped unless ../shared/samples exists)",
  async () => {
    for (const name of readdirSync(samples, { recursive: true }).filter((name) => name.endsWith(".jsonl"))) {
      const log = readFileSync(join(samples, name), "utf8");
      const whole = await read(log);
      expect(whole, name).toEqual(await read(unskimmable(log)));
      expect(whole.skipped, name).toEqual({ torn: 0, unknown: 0, too_long: 0 });
    }
  },
);

test.each([claude, codex, openclaw])(
  "a byte order mark, CRLF and blank lines change nothing",
  async (write) => {
    const log = linesOf(write("é", {}));
    expect(await read(`\uFEFF${log.replaceAll("\n", "\r\n\r\n").trimEnd()}`)).toEqual(await read(log));
  },
);

test("torn and unknown lines are counted, and the rest is read", async () => {
  const lines = linesOf(claude("x", {})).split("\n");
  const gluedOn = lines[1].slice(0, 40) + lines[2];
  const damaged = await read(
    [lines[0], lines[3].slice(0, 90), gluedOn, '{"type":"novelty"}', "[1]", ...lines.slice(1)].join("\n"),
  );
  expect(damaged.skipped).toEqual({ torn: 2, unknown: 2, too_long: 0 });
  expect(damaged.calls).toEqual((await read(lines.join("\n"))).calls);
});

test("a line past the limit is counted, and those after it are read", async () => {
  const file = join(tempFolder({ "log.jsonl": linesOf([user("go")]) }), "log.jsonl");
  appendFileSync(file, Buffer.alloc(longestLogLine + 1, "x"));
  appendFileSync(file, `\n${linesOf([reply(call("a", "Bash", { command: "é".repeat(300_000) }))])}`);
  const { skipped, calls } = await readFile(file);
  expect(skipped.too_long).toBe(1);
  expect(calls.map(({ subject }) => subject)).toEqual(["é".repeat(300_000)]);
});

test("a record nested too deeply to show still counts", async () => {
  const deep = JSON.stringify(reply(call("a", "x", { data: "§" }))).replace(
    '"§"',
    "[".repeat(50_000) + "]".repeat(50_000),
  );
  const { skipped, calls } = await read(
    `${linesOf([user("go")])}${deep}\n${linesOf([reply(call("b", "Bash", { command: "ls" }))])}`,
  );
  expect([skipped.unknown, calls.length]).toEqual([0, 2]);
});

test("a Codex command that outlasts its call counts once, with the way it ended", async () => {
  const { calls } = await read(
    linesOf([
      meta,
      called("a", "exec_command", { cmd: "make" }),
      output("a", "Process running with session ID 7\nOutput:\n"),
      ran("a", "make", "failed", "no"),
    ]),
  );
  expect(calls).toMatchObject([{ subject: "make", failed: true }]);
});

test("an older Codex log, which has no items and only running totals, is read too", async () => {
  const tokens = { input_tokens: 9, cached_input_tokens: 5, output_tokens: 2, total_tokens: 11 };
  const counted = line("event_msg", {
    type: "token_count",
    info: { total_token_usage: tokens, last_token_usage: tokens },
  });
  const { events } = await read(
    linesOf([
      meta,
      line("event_msg", { type: "user_message", message: "go" }),
      called("a", "shell", { command: ["bash", "-lc", "make"] }),
      counted,
      output("a", JSON.stringify({ output: "no", metadata: { exit_code: 2 } })),
      counted,
      called("b", "shell_command", { command: "cat log" }),
      output("b", "Exit code: 0\nOutput:\nExit code: 1, error, failed"),
    ]),
  );
  expect(events).toMatchObject([
    { text: "go" },
    { type: "reply", tokens: { input: 9 } },
    { subject: "make", failed: true },
    { subject: "cat log", failed: false },
  ]);
});

/** Puts another value in the place of the nth value of a record. */
function replaced(records, target, value) {
  let index = 0;
  return JSON.parse(JSON.stringify(records), (key, own) => (key !== "" && index++ === target ? value : own));
}

test("fuzzing: no wrong type and no damage to the bytes makes a reader throw", () => {
  const values = fc.array(
    fc.tuple(
      fc.nat(150),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("constructor", "__proto__", { toString: 1 })),
    ),
    { maxLength: 4 },
  );
  const cuts = fc.array(fc.tuple(fc.nat(3000), fc.nat(60), fc.uint8Array({ maxLength: 4 })), {
    maxLength: 3,
  });
  return fc.assert(
    fc.property(fc.constantFrom(claude, codex, openclaw), values, cuts, async (write, changes, damage) => {
      const records = changes.reduce((all, [target, value]) => replaced(all, target, value), write("x", {}));
      const bytes = damage.reduce(
        (all, [at, length, junk]) => Buffer.concat([all.subarray(0, at), junk, all.subarray(at + length)]),
        Buffer.from(linesOf(records)),
      );
      for (const { subject, output, failed } of (await read(bytes)).calls) {
        expect([typeof subject, typeof output, typeof failed]).toEqual(["string", "string", "boolean"]);
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 400) },
  );
}, 600_000);
