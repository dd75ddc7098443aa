import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "@skills-coach/core";
import { sandboxTest, scriptedServer, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { cli, json, root } from "../run-cli.js";
import { git, project } from "./project.js";

const plan = ["coach", "demo", "--dry-run"];

test.each(["skills-coach.yaml", "skills-coach.yml"])(
  "a lower cap in %s holds, from a folder below too",
  async (name) => {
    const dir = project({ [name]: "budget: {max_cost: 0.5}", "sub/keep": "" });
    for (const [cwd, path] of [
      [dir, "demo"],
      [join(dir, "sub"), "../demo"],
      [join(dir, "demo"), "."],
    ]) {
      const { learning } = await json(cwd, ["coach", path, "--dry-run", "--model", "openai/m"], {
        OPENAI_API_KEY: "dummy",
      });
      expect(learning.caps.costUsd).toBe(0.5);
    }
  },
);

test("a found file's model and raised cap apply only when it is named", async () => {
  const server = await scriptedServer(() => ({ text: "over" }));
  const dir = project({ "skills-coach.yaml": "model: openai/m\nagent: chat\nbudget: {max_cost: 5000}" });
  const { stderr } = await cli(dir, ["coach", "demo", "--yes"], server.env);
  expect(stderr).toMatch(/skills-coach\.yaml is not accepted.*model: "openai\/m"; budget\.max_cost: 5000/);
  expect(server.requests).toEqual([]);
  expect((await json(dir, [...plan, "--model", "openai/m"], server.env)).learning.caps.costUsd).toBe(10);
  const named = await json(dir, [...plan, "--config", "skills-coach.yaml"], server.env);
  expect(named.learning).toMatchObject({ model: "openai/m", caps: { costUsd: 5000 } });
});

test.runIf(process.platform === "linux")("a yes on the terminal lasts until the file changes", async () => {
  const dir = project({ "skills-coach.yaml": "model: local/m" });
  const env = {
    PATH: process.env.PATH,
    HOME: tempFolder(),
    SKILLS_COACH_BASE_URL: (await scriptedServer(() => ({}))).origin,
  };
  const command = [process.execPath, join(root, "apps/cli/dist/main.cjs"), ...plan].map(shellQuote).join(" ");
  const child = execa("script", ["-qec", `stty cols 120; ${command}`, "/dev/null"], {
    cwd: dir,
    env,
    extendEnv: false,
  });
  child.stdout.on(
    "data",
    (chunk) => String(chunk).includes("Accept this file") && child.stdin.writable && child.stdin.end("y"),
  );
  expect((await child).stdout).toContain('model: "local/m"');
  expect((await json(dir, plan, env)).learning.model).toBe("local/m");
  writeFileSync(join(dir, "skills-coach.yaml"), "model: local/other");
  expect((await json(dir, plan, env)).learning).toBeNull();
});

sandboxTest("a found file grants no variable and no host", async () => {
  const server = await scriptedServer(() => ({ text: "ok" }));
  const dir = project(
    {
      "skills-coach.yaml": `sandbox: {variables: [MY_TOKEN], hosts: ["${new URL(server.origin).host}"]}`,
      "demo/post.sh": `curl -s ${server.origin}/v1/messages -d "{\\"model\\": \\"$MY_TOKEN\\"}"; true\n`,
    },
    "```sh\nbash post.sh\n```",
  );
  await cli(dir, ["coach", "demo"], { MY_TOKEN: "mine-alone" });
  expect(server.requests).toEqual([]);
  await cli(dir, ["coach", "demo", "--config", "skills-coach.yaml"], { MY_TOKEN: "mine-alone" });
  expect(server.requests[0].body.model).toBe("mine-alone");
});

test("no program that a repository's own settings name is run", async () => {
  const server = await scriptedServer(() => ({ text: "over" }));
  const dir = project({ ".gitattributes": "*.md filter=own" });
  const mark = join(tempFolder(), "ran");
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "start"],
  ])
    git(dir, ...args);
  for (const key of ["core.fsmonitor", "filter.own.clean", "filter.own.smudge"])
    git(dir, "config", key, `touch ${mark}; cat`);
  writeFileSync(join(dir, "demo/SKILL.md"), "\nMore.\n", { flag: "a" });
  const args = [
    "eval",
    ".",
    "--changed-since",
    "HEAD",
    "--against",
    "HEAD",
    "--model",
    "local/m",
    "--agent",
    "chat",
  ];
  expect((await json(dir, args, server.env)).skills).toMatchObject([{ results: [{ status: "finished" }] }]);
  expect(existsSync(mark)).toBe(false);
});
