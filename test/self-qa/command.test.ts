import { readdirSync } from "node:fs";
import { range } from "@skills-coach/core";
import { expect, test } from "vitest";
import { cli } from "../run-cli.js";
import { key, mark, world } from "./world.js";

const selfQa = (here, args = [], env = {}) =>
  cli(here.workspace, ["self-qa", "--agent", "chat", "--model", "local/m", ...args], { ...here.env, ...env });

test("runs select by their history, which --history shows", async () => {
  const here = await world({
    files: {
      "SOUL.md": "I help with investing and follow the stock market.",
      "memory/qa-eval-2026-03-01.md":
        "# QA Eval — 2026-03-01 09:00\n\n| Task | Score |\n|-|-|\n| Multi-source earnings synthesis | 88 |\n| Mag-7 1-day news summary | 41 |",
    },
    judge: () => mark(65),
  });
  const env = { QA_MAX_TASKS: "3", QA_PASS_THRESHOLD: "90", QA_MAX_ROUNDS: "2" };
  const first = await selfQa(here, ["--threshold=60", "--json"], env);
  expect(first.exitCode).toBe(0);
  expect(JSON.parse(first.stdout).tasks.map(({ id }) => id)).toEqual(["finance-2", "finance-3", "finance-1"]);
  const second = await selfQa(here, ["--tasks=finance-1"], env);
  expect(second).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/\(finance-1\) +easy +2 +65 +Fail/),
  });

  const { stdout } = await selfQa(here, ["--history"]);
  expect(stdout).toMatch(/finance-1 .* 3 +2026-03-01 to [\d-]+ +41 → 65 → 65\n/);
  expect(stdout).toMatch(/finance-4 .* 1 +2026-03-01 +88$/);
  expect(
    JSON.stringify([first.stdout, first.stderr, second.stdout, second.stderr, here.log(), here.gradings]),
  ).not.toContain(key);
});

test("runs that end at once each append a whole entry", async () => {
  // No answer comes until both runs wait for theirs.
  const due = { at: 0 };
  const here = await world({
    agent: () => ({ text: "A report." }),
    judge({ body }) {
      due.at ||= Date.now() + 3000;
      return { ...mark(20, null, `${body.model} `.repeat(200)), delayMs: Math.max(0, due.at - Date.now()) };
    },
  });
  await here.run({ rounds: 1, judgeModel: "earlier", tasks: ["finance-1"] });
  const earlier = here.log();
  due.at = 0;
  await Promise.all(range(2).map((index) => selfQa(here, ["--rounds=1", `--judge-model=judge${index}`])));

  expect(here.log().startsWith(earlier)).toBe(true);
  const entries = here
    .log()
    .split(/^(?=# QA Eval)/m)
    .slice(1);
  expect(entries.map((entry) => [...new Set(entry.match(/judge\d/g))].join()).sort()).toEqual([
    "judge0",
    "judge1",
  ]);
  for (const entry of entries) expect(entry).toMatch(/\*\*Tasks run:\*\* 4 [\s\S]*version 1 -->\n+$/);
});

test.each(["SIGINT", "SIGTERM"])("a run that gets %s logs what it had", async (signal) => {
  const here = await world({
    agent({ raw }) {
      if (raw.includes("quantum")) return { text: "A report." };
      running.kill(signal);
      return { delayMs: 20_000 };
    },
    judge: () => mark(80),
  });
  const running = selfQa(here, ["--tasks=general-1,general-2"]);
  expect((await running).exitCode).toBe(130);
  expect(here.log()).toContain("**Tasks run:** 1 | **Passed:** 1 | **Avg score:** 80");
  expect(here.log()).toContain("**Stopped early:** It was interrupted.");
});

test("a dry run sends and writes nothing", async () => {
  const here = await world({});
  const { stdout } = await selfQa(here, ["--dry-run"], { QA_DOMAIN: "ECommerce" });
  expect(stdout).toContain("ecommerce-4, ecommerce-2, ecommerce-3, ecommerce-1, with up to 3 rounds");
  expect([...readdirSync(here.workspace), ...here.answers, ...here.gradings]).toEqual([]);
});

test.each([
  [{ tasks: ["finance-9"] }, {}, /There is no task finance-9/],
  [{ domain: "law" }, {}, /No task is in the domain law.*finance, ecommerce, general/],
  [{ threshold: 101 }, {}, /^--threshold/],
  [{}, { QA_MAX_ROUNDS: "three" }, /^QA_MAX_ROUNDS=three: must be a number/],
  [{}, { OPENROUTER_BASE_URL: "localhost" }, /^OPENROUTER_BASE_URL must be an address/],
  [{ path: "no-such-folder" }, {}, /no-such-folder is not a folder/],
])("%j with %j is refused before anything is written", async (options, env, message) => {
  const here = await world({ env });
  await expect(here.run(options)).rejects.toMatchObject({
    kind: "input",
    message: expect.stringMatching(message),
  });
  expect(readdirSync(here.workspace)).toEqual([]);
});
