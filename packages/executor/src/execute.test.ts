import { connectModel } from "@skills-coach/models";
import { openSandbox } from "@skills-coach/sandbox";
import { readSkill, textOf, textTree } from "@skills-coach/skill-files";
import { aTask, scriptedServer, skillFolder, tempFolder, sandboxTest as test } from "@skills-coach/testkit";
import { expect } from "vitest";
import { builtinAgent, chatAgent, execute } from "./index.js";

const settings = { temperature: 0, maxTokens: 100, maxTurns: 6 };
const call = (name, input) => ({ tool: { name, input } });

async function perform(replies, { makeAgent = builtinAgent, timeoutMs = 20_000 } = {}) {
  const server = await scriptedServer(({ toolResults }) => replies[toolResults.length] ?? replies.at(-1));
  const agent = makeAgent(await connectModel("local/m", { env: server.env, retries: 0 }), settings);
  const skill = readSkill(
    skillFolder("Run {baseDir}/go.sh", { "go.sh": "cat in.txt", "evals/evals.json": "ANSWERS" }),
  );
  const task = aTask({ files: textTree({ "in.txt": "input" }) });
  return {
    ...(await execute({ skill, task, trial: 0 }, { agent, sandbox: openSandbox, timeoutMs })),
    requests: server.requests,
  };
}

test("the builtin agent loads the skill on demand, runs it, and leaves its files", async () => {
  const rollout = await perform([
    call("load_skill", { name: "demo" }),
    call("bash", { command: "bash .agents/skills/demo/go.sh > out.txt; rm in.txt; grep -r ANSWERS ." }),
    call("write_file", { path: "notes/a.md", content: "note" }),
    { text: "done" },
  ]);
  expect(rollout).toMatchObject({
    status: "finished",
    answer: "done",
    skillLoaded: true,
    deleted: ["in.txt"],
  });
  expect([[...rollout.outputs.keys()], textOf(rollout.outputs, "out.txt")]).toEqual([
    ["notes/a.md", "out.txt"],
    "input",
  ]);
  expect(rollout.requests[0].system).not.toContain("go.sh");
  expect(rollout.requests[3].toolResults[0]).toContain("Run .agents/skills/demo/go.sh");
  expect(rollout.requests[3].toolResults[1]).toBe("[exit code 1]");
  expect(rollout.usage.cachedTokens).toBe(4);
});

test("a bad tool call is a result, and no path leads out of the workspace", async () => {
  const outside = tempFolder({ secret: "private" });
  const rollout = await perform([
    call("bash", { command: `ln -s ${outside} link` }),
    call("read_file", { path: "link/secret" }),
    call("write_file", { path: `${outside}/x`, content: "" }),
    call("bash", {}),
    { text: "done" },
  ]);
  expect(rollout.transcript.map(({ failed }) => failed)).toEqual([false, true, true, true, undefined]);
  expect(JSON.stringify(rollout.transcript)).not.toContain("private");
  expect(rollout.skillLoaded).toBe(false);
});

test("using up turns or time is the agent's failure, and an outage is an error", async () => {
  expect((await perform([call("read_file", { path: "in.txt" })])).status).toBe("out_of_turns");
  expect((await perform([call("bash", { command: "sleep 30" })], { timeoutMs: 200 })).status).toBe("timeout");
  expect((await perform([{ text: "late", delayMs: 400 }], { timeoutMs: 200 })).status).toBe("finished");
  expect((await perform([{ status: 500 }])).status).toBe("error");
});

test("the chat agent gets the skill and the files in one turn", async () => {
  const { requests, answer } = await perform([{ text: "done" }], { makeAgent: chatAgent });
  expect(answer).toBe("done");
  expect(requests).toMatchObject([
    { system: expect.stringContaining("go.sh"), user: expect.stringContaining("in.txt") },
  ]);
});
