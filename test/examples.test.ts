import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { sandboxTest } from "@skills-coach/testkit";
import { execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { root } from "./run-cli.js";

async function example(name, ...args) {
  const options = {
    cwd: join(root, "examples"),
    env: { PATH: process.env.PATH },
    extendEnv: false,
    nodeOptions: [],
  };
  return (await execaNode(`library/${name}.mjs`, args, options)).stdout;
}

test("one stage alone names the commands that can't run", async () => {
  expect(await example("one-stage", "release-notes")).toMatch(/^SKILL\.md:\d+: .*notes\.mjs/m);
});

sandboxTest("a pipeline explains the commands that fail", async () => {
  expect(await example("pipeline", "release-notes")).toMatch(/^missing_parameter: /m);
});

test("a custom agent gets the skill in one arm only, and its outage is no score", async () => {
  const { evals } = JSON.parse(readFileSync(join(root, "examples/ticket-triage/evals/evals.json"), "utf8"));
  const server = createServer(async (request, response) => {
    const { instructions, prompt } = await json(request);
    const { checks } = evals.find((entry) => entry.prompt === prompt);
    response.statusCode = request.url === "/down" ? 503 : 200;
    response.end(instructions ? checks.map(({ value }) => value).join("\n") : "No idea.");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;

  expect(await example("custom-agent", "ticket-triage", url)).toMatch(/^better: /);
  expect(await example("custom-agent", "ticket-triage", `${url}/down`)).toMatch(/^null: .*error/);
});

sandboxTest("a custom check gives partial credit", async () => {
  const answer = "Your refund is on its way. It may take as many as ten working days to reach your account.";
  expect(await example("custom-check", answer)).toBe("Score: 0.5");
});
