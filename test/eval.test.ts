import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { sandboxTest, scriptedServer, skillFolder, skillText, tempFolder } from "@skills-coach/testkit";
import { jsonSchemas } from "@skills-coach/workflows";
import { expect, test } from "vitest";
import { cli, hasBrowser, json, openPage, root } from "./run-cli.js";

const casesWith = (more) =>
  JSON.stringify({
    evals: range(8).map((id) => ({
      id,
      prompt: `Job ${id} <&\u0001>`,
      checks: [{ type: "contains", value: "over" }],
      ...more,
    })),
  });

/** The scripted agent does as the skill says, and the scripted judge approves. */
async function project(files = { "evals/evals.json": casesWith() }) {
  const server = await scriptedServer(({ system, outputFields }) =>
    outputFields.includes("rulings")
      ? { json: { rulings: [{ evidence: "Yes.", met: true }] } }
      : { text: system.includes("Say over") ? "over <b>out</b>" : "out" },
  );
  const [skill, dir] = [skillFolder("Say over.", files), tempFolder()];
  async function run(...more) {
    const args = [
      "eval",
      skill,
      "--model",
      "local/m",
      ...(more.includes("--agent") ? [] : ["--agent", "chat"]),
    ];
    const before = server.requests.length;
    const { exitCode, stdout } = await cli(dir, [...args, ...more, "--json"], server.env);
    return { ...JSON.parse(stdout), exitCode, requests: server.requests.length - before };
  }
  return { skill, dir, run, server };
}

test("an edit reruns its own arm, a changed check reruns nothing, and --no-cache reruns all", async () => {
  const { skill, run } = await project({ "evals/evals.json": casesWith({ expectations: ["It is fine."] }) });
  const first = await run();
  expect(first).toMatchObject({
    verdict: "better",
    baseline: { score: 0.5 },
    candidate: { score: 1 },
    rollouts: 16,
    errors: 0,
    exitCode: 0,
    requests: 32,
  });
  expect(first.idleChecks).toHaveLength(8);
  expect(await run()).toMatchObject({ verdict: "better", requests: 0, cached: 16 });
  appendFileSync(join(skill, "SKILL.md"), "Be brief.\n");
  expect(await run()).toMatchObject({ requests: 8, cached: 8 });
  writeFileSync(
    join(skill, "evals/evals.json"),
    casesWith({ checks: [{ type: "contains", value: "never" }] }),
  );
  expect(await run("--min-score", "0.5")).toMatchObject({
    candidate: { score: 0 },
    requests: 0,
    exitCode: 1,
  });
  expect(await run("--no-cache")).toMatchObject({ requests: 16 });
});

test("errors give no verdict and are not cached", async () => {
  let status = 500;
  const server = await scriptedServer(({ user }) => ({
    status: user.startsWith("Job 1") ? status : 200,
    text: "over",
  }));
  const dir = tempFolder({ "skills-coach.yaml": "execution: {max_retries: 0}" });
  const args = [
    "eval",
    skillFolder("Hi", { "evals/evals.json": casesWith() }),
    "--model",
    "local/m",
    "--agent",
    "chat",
  ];
  expect(await json(dir, args, server.env)).toMatchObject({
    verdict: null,
    errors: 2,
    candidate: { score: 1 },
  });
  expect((await cli(dir, args, server.env)).exitCode).toBe(5);
  status = 200;
  expect(await json(dir, args, server.env)).toMatchObject({ rollouts: 2, cached: 14, errors: 0 });
});

test("against a git ref, a breaking edit is worse and fails, and a twin draws its own trials", async () => {
  const { skill, run } = await project();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@localhost", ...args], {
      cwd: join(skill, ".."),
    });
  for (const command of ["init -q", "add .", "commit -qm first"]) git(...command.split(" "));
  expect(await run("--against", "HEAD")).toMatchObject({
    verdict: "inconclusive",
    requests: 16,
    exitCode: 0,
  });
  writeFileSync(join(skill, "SKILL.md"), skillText("Say nothing."));
  expect(await run("--against", "HEAD")).toMatchObject({
    verdict: "worse",
    requests: 8,
    exitCode: 1,
    baseline: { score: 1 },
  });
  expect(git("status", "--short").toString()).toBe(" M demo/SKILL.md\n");
  expect(await run("--against", "nowhere")).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("neither a folder nor a git ref"),
  });
});

test.runIf(hasBrowser)(
  "the reports are well-formed, with the transcripts side by side (needs a browser)",
  async () => {
    const { run, dir } = await project();
    const { runDir } = await run("--junit", "out/junit.xml");
    const read = (path) => readFileSync(join(runDir, path), "utf8");
    expect(JSON.parse(read("benchmark.json")).run_summary.delta.pass_rate).toBe("+1.00");
    expect(JSON.parse(read("eval-0/with_skill/run-1/grading.json")).summary).toEqual({
      passed: 1,
      failed: 0,
      total: 1,
      pass_rate: 1,
    });
    expect(read("summary.md")).toContain("Job 0 \\<\\& \\>");

    const page = await openPage(join(runDir, "report.html"));
    await page.locator("summary").first().click();
    const [left, right] = await page.locator("details[open] .arms > div").all();
    expect([await left.locator("pre").innerText(), await right.locator("pre").innerText()]).toEqual([
      "out",
      "over <b>out</b>",
    ]);
    expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);
    const parse = (xml) =>
      [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("testcase, parsererror")].map(
        (node) => node.tagName,
      );
    expect(await page.evaluate(parse, readFileSync(join(dir, "out/junit.xml"), "utf8"))).toEqual(
      Array(9).fill("testcase"),
    );
  },
);

sandboxTest("other tools' graders run as they are, and stay hidden from the agent", async () => {
  const files = {
    "eval.yaml":
      "tasks: [{name: grade, instruction: Go, workspace: [{src: fixtures/a.txt, dest: a.txt}], graders: [{type: deterministic, run: bash graders/g.sh}]}]",
    "graders/g.sh": `test -f a.txt && echo '{"score": 0.25}'`,
    "fixtures/a.txt": "a",
    "evals/waza/eval.yaml": "{skill: demo, tasks: [t/*]}",
    "evals/waza/t/a.yaml": `{id: waza, inputs: {prompt: Go}, graders: [{type: code, config: {assertions: ["'SKILL.md' in output", "'g.sh' in output"]}}]}`,
    "evals/up/eval.yaml":
      "{cases: {files: [evals/up/c.yaml]}, judge: {type: script, script_path: evals/up/j.sh}}",
    "evals/up/c.yaml": "{id: up, input: {prompt: Go}, context: {files: {b.txt: b}, git: {init: true}}}",
    "evals/up/j.sh":
      '#!/bin/sh\ngit log --oneline | grep -q Start && echo "$EVAL_FINAL_MESSAGE" | grep -q b.txt',
    "evals/plug/case.yaml":
      "{execution: {prompt: Go}, context: {scaffold_script: s.sh}, graders: [{type: file_exists, path: 'd/*.md'}, {type: tool_used, tool: Bash, max: 0}]}",
    "evals/plug/s.sh": "mkdir d; touch d/x.md",
  };
  const server = await scriptedServer(({ toolResults }) =>
    toolResults[0]
      ? { text: toolResults[0] }
      : { tool: { name: "bash", input: { command: "find . -type f -not -path './.git/*'" } } },
  );
  const { cases } = await json(
    tempFolder(),
    ["eval", skillFolder("Hi", files), "--model", "local/m"],
    server.env,
  );
  expect(Object.fromEntries(cases.map(({ id, scores }) => [id, scores.candidate]))).toEqual({
    grade: 0.25,
    waza: 0.5,
    up: 1,
    plug: 0.5,
  });
});

sandboxTest("what can't run here is said before anything is spent", async () => {
  const needy =
    '---\ndescription: A\nmetadata: {"openclaw": {"requires": {"bins": ["no-such-program"]}}}\n---\nHi';
  const { run } = await project({ "SKILL.md": needy, "evals/evals.json": casesWith() });
  expect(await run("--agent", "builtin")).toMatchObject({
    exitCode: 5,
    requests: 0,
    error: expect.stringContaining("can't run here: it needs no-such-program"),
  });
});

sandboxTest("one case can be debugged with its workspace kept", async () => {
  const { skill, dir, server } = await project();
  const TMPDIR = tempFolder();
  const { stdout, stderr } = await cli(
    dir,
    ["eval", skill, "--model", "local/m", "--case", "3", "--keep-workspace"],
    { ...server.env, TMPDIR },
  );
  expect([server.requests.length, stdout]).toEqual([2, expect.stringContaining("3, With the skill\nout")]);
  expect(existsSync(join(/with a skill is kept: (.*)/.exec(stderr)[1], ".agents/skills/demo/SKILL.md"))).toBe(
    true,
  );
});

sandboxTest("triggers say which skill took a request", async () => {
  const server = await scriptedServer(({ user, toolResults }) =>
    toolResults[0] ? { text: "ok" } : { tool: { name: "load_skill", input: { name: user } } },
  );
  const others = tempFolder({ "rival/SKILL.md": "---\ndescription: Rival\n---\nHi" });
  const skill = skillFolder("Hi", {
    "evals/triggers.json": '{"should_trigger": ["demo", "rival"], "should_not_trigger": ["none"]}',
  });
  const { stdout } = await cli(
    tempFolder(),
    ["eval", skill, "--model", "local/m", "--triggers", "--beside", others],
    server.env,
  );
  expect(stdout).toMatch(
    /Precision is 100%, and recall is 50%[\s\S]*should load; never loaded; taken by rival/,
  );
});

function describeWell(skill) {
  const file = join(skill, "SKILL.md");
  const description = "description: Sorts support tickets by priority. Use when asked to triage a ticket.";
  writeFileSync(file, readFileSync(file, "utf8").replace(/^description:.*/m, description));
}

test("init never overwrites, preflight fails until the placeholders are gone, and compare needs both modes", async () => {
  const { skill, dir, run } = await project({ "evals/README.md": "mine" });
  describeWell(skill);
  expect(await json(dir, ["init", skill])).toMatchObject({
    created: ["evals/evals.json", "evals/triggers.json"],
    kept: ["evals/README.md"],
  });
  expect(await cli(dir, ["preflight", skill])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/FAIL {2}readiness[\s\S]*pass {2}files/),
  });
  writeFileSync(join(skill, "evals/evals.json"), casesWith());
  writeFileSync(
    join(skill, "evals/triggers.json"),
    '{"should_trigger": ["Do a demo"], "should_not_trigger": ["Demolish it"]}',
  );
  expect((await cli(dir, ["preflight", skill, "--mode", "with-skill", "--run-group", "a"])).exitCode).toBe(0);
  expect((await cli(dir, ["compare", skill, "--run-group", "a"])).stderr).toContain(
    "no without-skill results",
  );
  await cli(dir, ["preflight", skill, "--mode", "without-skill", "--run-group", "a", "--check", "files"]);
  expect((await cli(dir, ["compare", skill, "--run-group", "a"])).stdout).toMatch(
    /readiness +not run +passes[\s\S]*No agent ran/,
  );
  await run("--run-group", "live");
  expect((await cli(dir, ["compare", skill, "--run-group", "live"])).stdout).toMatch(/overall +0% +100%/);
  expect(readdirSync(join(skill, "evals/runs/live"))).toEqual([
    "comparison.json",
    "comparison.md",
    "with-skill",
    "without-skill",
  ]);
  expect(readFileSync(join(skill, "evals/README.md"), "utf8")).toBe("mine");
});

test("neither a run group's name nor a link leads out of the skill", async () => {
  const [skill, outside] = [skillFolder("Hi"), tempFolder()];
  expect((await cli(outside, ["preflight", skill, "--run-group", "../../.."])).exitCode).toBe(3);
  symlinkSync(outside, join(skill, "evals"));
  expect([(await cli(outside, ["init", skill])).exitCode, readdirSync(outside)]).toEqual([3, []]);
});

test("with a model, init drafts evals that pass preflight", async () => {
  let made = 0;
  const draft = () => ({
    request: `topic${++made} item${made}`,
    answer: "ok",
    wrong_answer: "no",
    checks: [{ type: "contains", value: made % 3 ? "ok" : "wrong" }],
  });
  const server = await scriptedServer(({ outputFields }) => ({
    json: outputFields.includes("tasks")
      ? { tasks: range(5).map(draft) }
      : { should_trigger: ["Yes", "yes", "Both"], should_not_trigger: ["No", "Both"] },
  }));
  const [skill, dir] = [skillFolder("Hi"), tempFolder()];
  describeWell(skill);
  expect(await json(dir, ["init", skill, "--model", "local/m", "--agent", "chat"], server.env)).toMatchObject(
    { cases: 10, triggers: 2 },
  );
  expect(readFileSync(join(skill, "evals/evals.json"), "utf8")).not.toContain("wrong");
  expect((await cli(dir, ["preflight", skill])).exitCode).toBe(0);
});

test.each(Object.entries(jsonSchemas()))(
  "the shipped %s is current (vitest -u rewrites it)",
  async (name, schema) => {
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
      join(root, "apps/cli/schemas", name),
    );
  },
);

test("preflight takes a folder of skills, and fails a vague description or dummy triggers", async () => {
  const real = "Sorts support tickets by priority. Use when asked to triage a ticket.";
  const skills = {
    a: [real, "Sort this ticket", "Book a train"],
    b: [real, "xxx", "Lorem ipsum dolor"],
    c: ["Describe what this skill does", "Sort this ticket", "Book a train"],
    d: ["TODO describe this skill", "Sort this ticket", "Book a train"],
    e: ["Helps with stuff", "Sort this ticket", "Book a train"],
  };
  const evals = [{ prompt: "Sort it.", checks: [{ type: "contains", value: "P1" }] }];
  const files = Object.entries(skills).flatMap(([name, [description, yes, no]]) => [
    [`${name}/SKILL.md`, `---\nname: ${name}\ndescription: ${description}\n---\nGo.\n`],
    [`${name}/evals/evals.json`, JSON.stringify({ evals })],
    [`${name}/evals/triggers.json`, JSON.stringify({ should_trigger: [yes], should_not_trigger: [no] })],
  ]);
  const { exitCode, stdout } = await cli(tempFolder(Object.fromEntries(files)), ["preflight", ".", "--json"]);
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).skills.map(({ passed }) => passed)).toEqual([true, false, false, false, false]);
});
