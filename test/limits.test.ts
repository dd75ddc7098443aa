import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { hasSandbox, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { root } from "./run-cli.js";

const caps = "ulimit -t 10; ulimit -d 1000000";

/** The CLI with 10 s of processor time, a heap of 256 MB and 1 GB of memory in all. */
async function capped(args, { cwd = tempFolder(), env = {} } = {}) {
  const command = [
    process.execPath,
    "--max-old-space-size=256",
    join(root, "apps/cli/dist/main.cjs"),
    ...args,
  ];
  const { exitCode, all } = await execa("bash", ["-c", `${caps}; exec "$@"`, "-", ...command], {
    ...{ cwd, env: { PATH: process.env.PATH, ...env }, extendEnv: false, stdin: "ignore" },
    ...{ reject: false, all: true, timeout: 80_000 },
  });
  expect(all).not.toMatch(/^ +at /m);
  return { exitCode, all };
}

const nested = (levels) => `${"[".repeat(levels)}${"]".repeat(levels)}`;
const aliasBomb = range(12)
  .map((level) => `k${level}: &a${level} [${range(9).map(() => (level ? `*a${level - 1}` : "x"))}]`)
  .join("\n");
const withFile = (path, text) => () => skillFolder("Hi", { [path]: text });
const afterMaking = (make) => () => {
  const dir = skillFolder("Hi", { file: "" });
  make(dir);
  return dir;
};
const cases = (fields) =>
  JSON.stringify([{ prompt: "Go", checks: [{ type: "contains", value: "a" }], ...fields }]);

test.each([
  ["a skill of 5 GB", "200 MB", afterMaking((dir) => truncateSync(join(dir, "file"), 5e9))],
  [
    "a skill of 10,001 files",
    "10,000 files",
    afterMaking((dir) => execFileSync("touch", range(10_001).map(String), { cwd: dir })),
  ],
  ["a link loop", "loop", afterMaking((dir) => symlinkSync(".", join(dir, "again")))],
  ["a FIFO", "pipe", afterMaking((dir) => execFileSync("mkfifo", [join(dir, "pipe")]))],
  ["deep YAML", "32 levels", withFile("evals/eval.yaml", `tasks: ${nested(50_000)}`)],
  ["YAML that holds itself", "32 levels", withFile("evals/eval.yaml", "tasks: &a [*a]")],
  ["an alias bomb", "100 aliases", withFile("evals/eval.yaml", aliasBomb)],
  ["large YAML", "128 KB", withFile("evals/eval.yaml", "a: b\n".repeat(1e6))],
  ["deep JSON", "64 levels", withFile("evals/evals.json", nested(500_000))],
  ["large JSON", "32 MB", () => skillFolder("Hi", { "evals/evals.json": " ".repeat(33 * 2 ** 20) })],
  [
    "a glob that backtracks",
    "was stopped",
    () =>
      skillFolder("Hi", {
        "evals/eval.yaml": `{skill: a, tasks: ["${"*a".repeat(20)}*b"]}`,
        [`evals/${"a".repeat(200)}`]: "",
      }),
  ],
])("%s is refused: %s", async (_, message, make) => {
  expect(await capped(["eval", make(), "--model", "local/m"])).toEqual({
    exitCode: 3,
    all: expect.stringContaining(message),
  });
});

test.each([
  ["32 levels", `seed: ${nested(10_000)}`],
  ["100 aliases", aliasBomb],
  ["32 KB", "# x\n".repeat(1e6)],
])("a config past %s is refused", async (message, text) => {
  const cwd = tempFolder({ "skills-coach.yaml": text });
  expect(await capped(["runs", "list"], { cwd })).toEqual({
    exitCode: 3,
    all: expect.stringContaining(message),
  });
});

const backtracking = "^(a+)+$";

test.each([
  ["a reply of 40 MB", "larger than 16 MB", {}, () => ({ raw: "x".repeat(40 * 2 ** 20) })],
  [
    "a check's pattern",
    `pattern ${backtracking} was stopped`,
    { checks: [{ type: "matches", pattern: backtracking }] },
  ],
  [
    "a reply's pattern",
    `pattern ${backtracking} was stopped`,
    { replies: [{ when: backtracking, say: "Yes" }] },
  ],
])(
  "%s is an error, and never a score",
  async (_, message, fields, script = () => ({ text: `${"a".repeat(99)}!` })) => {
    const { env } = await scriptedServer(script);
    const skill = skillFolder("Hi", { "evals/evals.json": cases(fields) });
    expect(await capped(["eval", skill, "--model", "local/m", "--agent", "chat"], { env })).toEqual({
      exitCode: 5,
      all: expect.stringContaining(message),
    });
  },
);

test.runIf(hasSandbox)("a command that prints without end is stopped, and the agent is told", async () => {
  const { env, requests } = await scriptedServer(({ toolResults }) =>
    toolResults[0] ? { text: "a" } : { tool: { name: "bash", input: { command: "yes" } } },
  );
  const skill = skillFolder("Hi", { "evals/evals.json": cases() });
  expect((await capped(["eval", skill, "--model", "local/m"], { env })).exitCode).toBe(0);
  expect(requests.at(-1).toolResults).toEqual([
    expect.stringMatching(/^[\s\S]{1,31000}\[stopped: flooded]$/),
  ]);
});
