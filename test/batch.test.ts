import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { sandboxTest, scriptedServer, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { cli, hasBrowser, json, openPage } from "./run-cli.js";

/** A skill that has the agent say a word, with cases that want "over". */
const skill = (name, word, cases = 8) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Does ${name}.\n---\nSay ${word}.\n`,
  [`skills/${name}/evals/evals.json`]: JSON.stringify(
    range(cases).map((id) => ({
      id,
      prompt: `${name} ${id}`,
      checks: [{ type: "contains", value: "over" }],
    })),
  ),
});

/** The model `deaf` takes no notice of skills. Without one, the agent passes the cases of `harms` alone. */
async function project(files) {
  const provider = { status: 200 };
  const server = await scriptedServer(({ system, user, body, toolResults }) => {
    if (body.tools && toolResults.length === 0)
      return { tool: { name: "load_skill", input: { name: user.split(" ")[0] } } };
    const word = body.model !== "deaf" && /Say (\w+)/.exec(toolResults[0] ?? system)?.[1];
    return { ...provider, text: word || (user.startsWith("harms") ? "over" : "out"), delayMs: 5 };
  });
  const dir = tempFolder({ "skills-coach.yaml": "{model: local/m, agent: chat}", ...files });
  async function run(...args) {
    const before = server.requests.length;
    const { stdout, stderr, exitCode } = await cli(dir, [...args, "--json"], {
      ...server.env,
      SKILLS_COACH_CONFIG: "skills-coach.yaml",
    });
    return { ...JSON.parse(stdout), stderr, exitCode, requests: server.requests.length - before };
  }
  return { dir, run, server, provider };
}

const standings = ({ skills }) =>
  skills.map(({ name, results }) => [name, ...results.map(({ verdict, status }) => verdict ?? status)]);

const mixed = {
  ...{ ...skill("harms", "out"), ...skill("helps", "over"), ...skill("idle", "out") },
  ...{ ...skill("torn", "over"), "skills/torn/evals/evals.json": "{" },
  "skills/.more/bare/SKILL.md": "---\nname: <b>bare</b>\ndescription: A\n---\nHi",
  "skills/helps/evals/files/fixture/SKILL.md": "Not a skill of the folder",
};

test("a folder's skills share one pool and are ranked, and one that is broken stops no other", async () => {
  const { run, server, dir } = await project(mixed);
  const result = await run(
    "eval",
    ".",
    "--concurrency",
    "3",
    "--summary",
    "out/summary.md",
    "--junit",
    "out/junit.xml",
  );
  expect(standings(result)).toEqual([
    ["helps", "better"],
    ["idle", "inconclusive"],
    ["harms", "worse"],
    ["<b>bare</b>", "skipped"],
    ["torn", "invalid"],
  ]);
  expect(result).toMatchObject({ exitCode: 1, rollouts: 48, requests: 48 });
  expect(server.load.most).toBeLessThanOrEqual(3);
  expect(readFileSync(join(dir, "out/summary.md"), "utf8")).toMatch(
    /- harms: [\s\S]*\\<b\\>bare[\s\S]*\| helps \| \\\+100 \| 0% → 100%, better/,
  );
  expect(readFileSync(join(dir, "out/junit.xml"), "utf8").match(/<testsuite /g)).toHaveLength(5);
  expect((await cli(dir, ["runs", "list"])).stdout).toMatch(/^Run.*\n.*5 runs[^\n]*$/);
});

test.runIf(hasBrowser)("the batch's page leads to each run's report (needs a browser)", async () => {
  const { runDir } = await (await project(mixed)).run("eval", "skills");
  const page = await openPage(join(runDir, "report.html"));
  expect(await page.locator("li b").count()).toBe(0);
  await page.getByText("100% → 0%, worse").click();
  await expect.poll(() => page.locator("h1").innerText()).toBe("Worse");
});

test("one cap holds for all the skills, and the batch is resumed as one", async () => {
  const { run, dir } = await project(
    Object.assign({}, ...range(12).map((index) => skill(`s${index}`, "over"))),
  );
  const stopped = await run("eval", "skills", "--no-cache", "--max-rollouts", "50");
  expect(stopped).toMatchObject({
    exitCode: 5,
    requests: 50,
    stderr: expect.stringContaining("--resume eval_"),
  });
  const resumed = await run("eval", "skills", "--no-cache", "--resume");
  expect(resumed).toMatchObject({ exitCode: 0, runId: stopped.runId, rollouts: 192, requests: 142 });
  expect(
    resumed.skills.filter(({ results }) => existsSync(join(results[0].runDir, "report.html"))),
  ).toHaveLength(12);
  appendFileSync(join(dir, "skills/s3/SKILL.md"), "More.");
  expect((await run("eval", "skills", "--resume")).error).toContain("the skill s3 changed");
});

test("a provider that is down is not tried on every skill", async () => {
  const { run, provider } = await project(
    Object.assign({}, ...range(12).map((index) => skill(`s${index}`, "over"))),
  );
  provider.status = 400;
  const { skills, exitCode } = await run("eval", "skills", "--concurrency", "1");
  expect([
    exitCode,
    skills.filter(({ results }) => results[0].reason.includes("was not run")).length,
  ]).toEqual([5, 9]);
});

sandboxTest(
  "skills whose own faults stop them hold up no other, and a folder with no evals fails",
  async () => {
    const faulty = range(3).map((index) => ({
      ...skill(`a${index}`, "over"),
      [`skills/a${index}/evals/evals.json`]:
        '[{"prompt": "Go", "setup": ["false"], "expectations": ["Good"]}]',
    }));
    const { run } = await project(
      Object.assign({ "none/bare/SKILL.md": "Hi" }, ...faulty, skill("z", "over")),
    );
    const result = await run("eval", "skills", "--agent", "builtin", "--concurrency", "1");
    expect(standings(result).map(([, standing]) => standing)).toEqual([
      "better",
      "stopped",
      "stopped",
      "stopped",
    ]);
    expect((await run("eval", "none")).exitCode).toBe(3);
  },
);

sandboxTest("a matrix shows where a skill helps, and leaves out pairs that can't run", async () => {
  const { run } = await project(skill("helps", "over"));
  const models = ["--agent-model", "local/m", "--agent-model", "local/deaf"];
  const result = await run("eval", "skills/helps", "--agent", "chat", "--agent", "builtin", ...models);
  expect(result.setups).toEqual([
    "chat on local/m",
    "chat on local/deaf",
    "builtin on local/m",
    "builtin on local/deaf",
  ]);
  expect(standings(result)).toEqual([["helps", "better", "inconclusive", "better", "inconclusive"]]);
  const plan = await run(
    "eval",
    "skills",
    "--agent",
    "chat",
    "--agent",
    "codex",
    "--agent-model",
    "anthropic/m",
    "--dry-run",
  );
  expect(plan).toMatchObject({
    setups: ["chat on anthropic/m"],
    estimate: { rollouts: [16, 64] },
    requests: 0,
  });
  expect(plan.stderr).toContain("The codex agent can't run on anthropic/m");
});

test("--changed-since picks what the branch touched, and not what its base gained", async () => {
  const { run, dir } = await project(
    Object.assign({}, ...["a", "a-b", "c", "é f"].map((name) => skill(name, "over"))),
  );
  const git = (command) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@localhost", ...command.split(" ")], {
      cwd: dir,
    });
  const edit = (name) => appendFileSync(join(dir, "skills", name, "SKILL.md"), "More.\n");
  for (const command of ["init -qb main", "add .", "commit -qm first", "branch work"]) git(command);
  edit("c");
  for (const command of ["commit -qam later", "checkout -q work"]) git(command);
  const since = ["eval", "skills", "--changed-since", "main", "--summary", "summary.md"];
  expect(await run(...since)).toMatchObject({ exitCode: 0, skills: [], requests: 0 });
  expect(readFileSync(join(dir, "summary.md"), "utf8")).toContain("No skill has changed since main.");

  edit("a-b");
  git("commit -qam edit");
  edit("é f");
  mkdirSync(join(dir, "skills/new/evals"), { recursive: true });
  for (const [path, text] of Object.entries(skill("new", "over"))) writeFileSync(join(dir, path), text);
  expect(standings(await run(...since, "--against", "main"))).toEqual([
    ["new", "better"],
    ["a-b", "inconclusive"],
    ["é f", "inconclusive"],
  ]);
  expect(await run("eval", "skills", "--changed-since=--output=x")).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("fetch-depth"),
  });
});

test("coach on a folder keeps each proven copy until it is applied", async () => {
  const dir = tempFolder({
    "broken/SKILL.md": "---\nname: broken\ndescription: Use when: asked\n---\nHi",
    "sound/SKILL.md": "---\nname: sound\ndescription: Plain.\n---\nHi",
  });
  const first = await json(dir, ["coach", ".", "--runs-dir", "out"]);
  const second = await json(dir, ["coach", ".", "--runs-dir", "out"]);
  expect([first, second].map(standings)).toEqual(
    Array(2).fill([
      ["broken", "better"],
      ["sound", "unchanged"],
    ]),
  );
  const { applyCommand } = second.skills[0].results[0];
  expect(await json(dir, [...applyCommand.split(" ").slice(1), "--yes"])).toMatchObject({
    files: ["SKILL.md"],
  });
  expect(await json(dir, ["runs", "cleanup", "0", "--runs-dir", "out"])).toMatchObject({
    removed: [second.runId],
    spared: [{ id: first.runId }],
  });
});
