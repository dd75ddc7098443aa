import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedServer, skillText, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, root } from "./run-cli.js";

const readYaml = (file) => parse(readFileSync(join(root, file), "utf8"));
const action = readYaml("action.yml");
const named = (name, body) => skillText(body).replaceAll("demo", name);

async function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: process.env.PATH, HOME: cwd };
  return (await execa("git", [...identity, ...args], { cwd, env, extendEnv: false })).stdout;
}

/** A repository whose skill `old` is broken, and a one-commit checkout of a change to the skill `new one`. */
async function pullRequest(addition) {
  const evals = { evals: [{ id: 1, prompt: "Say it.", checks: [{ type: "contains", value: "ahoy" }] }] };
  const origin = tempFolder({
    "skills/old/SKILL.md": "No frontmatter.",
    "skills/new one/SKILL.md": named("greeter", "Say ahoy."),
    "skills/new one/evals/evals.json": JSON.stringify(evals),
  });
  await git(origin, "init", "--quiet", "--initial-branch=main");
  await git(origin, "add", "--all");
  await git(origin, "commit", "--message", "Base");
  const base = await git(origin, "rev-parse", "HEAD");
  await git(origin, "switch", "--create", "change");
  appendFileSync(join(origin, "skills/new one/SKILL.md"), addition);
  await git(origin, "commit", "--all", "--message", "Change");
  const checkout = tempFolder();
  await git(checkout, "clone", "--depth=1", `file://${origin}`, ".");
  return { checkout, base };
}

/** Runs the Action's last step as a runner would. */
async function runAction(cwd, inputs, more = {}) {
  const step = action.runs.steps.at(-1);
  const inputOf = (expression) => /inputs\.(\S+)/.exec(expression)[1];
  const given = Object.entries(step.env).map(([name, expression]) => [
    name,
    inputs[inputOf(expression)] ?? action.inputs[inputOf(expression)].default,
  ]);
  const temp = tempFolder({ "summary.md": "" });
  const runner = {
    HOME: temp,
    RUNNER_TEMP: temp,
    GITHUB_ACTION_PATH: root,
    GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
  };
  const env = { PATH: process.env.PATH, ...runner, ...Object.fromEntries(given), ...more };
  const result = await execa("bash", ["-ec", step.run], { cwd, env, extendEnv: false, reject: false });
  return { ...result, summary: readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8") };
}

test("the Action annotates the changed skill alone, from a shallow checkout", async () => {
  const { checkout, base } = await pullRequest("See [the guide](references/guide.md).\n");
  for (const ref of [base, "main"]) {
    const { exitCode, stdout } = await runAction(checkout, { base: ref });
    expect(stdout).toMatch(/^::error file=skills\/new one\/SKILL\.md,line=7/m);
    expect(stdout).not.toContain("skills/old");
    expect(exitCode).toBe(1);
  }
});

test("the Action takes every skill where there is no base, and reads no input as shell", async () => {
  const { checkout } = await pullRequest("Be brief.\n");
  for (const base of ["0".repeat(40), "", "$(touch planted)", "--upload-pack=touch planted"]) {
    expect((await runAction(checkout, { base })).stdout).toContain("::error file=skills/old/SKILL.md");
  }
  expect(await git(checkout, "status", "--short")).toBe("");
});

test("the Action fails on a new warning only when strict, and never on an old one", async () => {
  const harmless = await pullRequest("Be brief.\n");
  expect((await runAction(harmless.checkout, { base: harmless.base, strict: "true" })).exitCode).toBe(0);
  const { checkout, base } = await pullRequest("See [the other](../old/SKILL.md).\n");
  expect((await runAction(checkout, { base })).exitCode).toBe(0);
  expect((await runAction(checkout, { base, strict: "true" })).exitCode).toBe(1);
});

test("the Action evaluates the changed skills and writes the job summary", async () => {
  const { checkout, base } = await pullRequest("Be brief.\n");
  const server = await scriptedServer(({ raw }) => ({ text: raw.includes("Say ahoy") ? "ahoy" : "hello" }));
  const { exitCode, summary } = await runAction(
    checkout,
    { base, model: "local/m", agent: "chat" },
    server.env,
  );
  expect(summary).toMatch(/greeter.*100%/s);
  expect(exitCode).toBe(0);
});

test("the pre-commit hook checks the skills that hold the staged files", async () => {
  const { checkout } = await pullRequest("Be brief.\n");
  const [program, ...args] = readYaml(".pre-commit-hooks.yaml")[0].entry.split(" ");
  expect(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).bin).toHaveProperty(program);
  expect((await cli(checkout, [...args, "README.md", "skills/new one/evals/evals.json"])).exitCode).toBe(0);
  expect((await cli(checkout, [...args, "skills/old/SKILL.md"])).exitCode).toBe(1);
});
