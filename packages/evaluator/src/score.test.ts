import { connectModel } from "@skills-coach/models";
import { openSandbox } from "@skills-coach/sandbox";
import { textTree } from "@skills-coach/skill-files";
import { aRollout, aTask, sandboxTest, scriptedServer } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { scoreRollout } from "./index.js";

const rollout = aRollout({
  answer: 'Here:\n```json\n{"total": 3}\n```',
  exitCode: 0,
  outputs: textTree({ "out/a.json": '\uFEFF{"rows": [1, 2]}' }),
  transcript: [
    { type: "tool", tool: "load_skill", input: "{}", output: "THE SKILL TEXT", failed: false },
    { type: "tool", tool: "bash", input: "ls -l", output: "", failed: false },
  ],
});
const score = (checks, fields = {}, judge = null) =>
  scoreRollout(
    { task: aTask({ checks }), rollout: { ...rollout, ...fields } },
    { judge, sandbox: openSandbox },
  );

test.each([
  [{ type: "file_exists", path: "out/a.json" }, { path: "a.json" }],
  [{ type: "contains", value: "here", ignore_case: true }, { ignore_case: false }],
  [{ type: "not_contains", value: "error", path: "out/a.json" }, { path: "missing.txt" }],
  [{ type: "matches", pattern: "total.: \\d" }, { pattern: "^total" }],
  [{ type: "not_matches", pattern: "total", stream: "stderr" }, { stream: undefined }],
  [{ type: "json_path", query: "$.total", equals: 3 }, { equals: "3" }],
  [
    { type: "json_schema", path: "out/a.json", schema: { required: ["rows"] } },
    { schema: { required: ["x"] } },
  ],
  [
    { type: "json_schema", schema: { $schema: "http://json-schema.org/draft-06/schema#", type: "object" } },
    { schema: { $schema: "http://json-schema.org/schema#", type: "array" } },
  ],
  [{ type: "exit_code", value: 0 }, { value: "nonzero" }],
  [{ type: "tool_called", tool: "Bash", input: "ls" }, { input: "rm" }],
])("%j passes, and fails with %j", async (check, change) => {
  const { results, score: share } = await score([check, { ...check, ...change }]);
  expect([results.map(({ passed }) => passed), share]).toEqual([[true, false], 0.5]);
});

sandboxTest("a check script sees the answer and the files", async () => {
  const commands = ['grep -q total "$ANSWER_FILE" && test -f out/a.json', "test -f b"];
  const { results } = await score(commands.map((command) => ({ type: "script", command })));
  expect(results.map(({ passed }) => passed)).toEqual([true, false]);
});

test("a warning is no crash, and a stack trace is one", async () => {
  const check = [{ type: "no_crash" }];
  expect((await score(check, { stderr: "Error: no such file", exitCode: 2 })).score).toBe(1);
  expect(
    (await score(check, { stderr: "Traceback (most recent call last):\nKeyError: 'a'", exitCode: 1 })).score,
  ).toBe(0);
});

test("running out of time fails, while a pattern that hangs is an error", async () => {
  expect((await score([{ type: "contains", value: "Here" }], { status: "timeout" })).score).toBe(0);
  expect(
    await score([{ type: "matches", pattern: "^(a+)+$" }], { answer: `${"a".repeat(60)}!` }),
  ).toMatchObject({ score: null, status: "error" });
});

test("the judge never sees the skill, and a judge that is down leaves no score", async () => {
  const replies = [{ json: { rulings: [{ evidence: "No.", met: false }] } }, { status: 500 }];
  const server = await scriptedServer(() => replies.shift());
  const judge = await connectModel("local/judge", { env: server.env, retries: 0 });
  const checks = [{ type: "skill_loaded" }, { type: "judge", criterion: "It is polite." }];
  expect((await score(checks, {}, judge)).score).toBe(0.5);
  expect(server.requests[0].user).toContain("It is polite.");
  expect(JSON.stringify(server.requests[0].body)).not.toMatch(/THE SKILL TEXT|load_skill|baseline|candidate/);
  expect((await score(checks, {}, judge)).score).toBeNull();
});
