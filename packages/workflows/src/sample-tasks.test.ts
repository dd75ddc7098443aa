import { join } from "node:path";
import { range } from "@skills-coach/core";
import { remember } from "@skills-coach/run-manager";
import { readSkill } from "@skills-coach/skill-files";
import { readTasks, taskText } from "@skills-coach/task-sampler";
import { scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { loadConfig, sampleTasks } from "./index.js";

test("after a run has spent its share of 46 cases, the next is still judged on the author's", async () => {
  const evals = range(46).map((id) => ({
    prompt: `case${id} about${id}`,
    checks: [{ type: "contains", value: "over" }],
  }));
  const path = skillFolder("Answer briefly.", { "evals/evals.json": JSON.stringify({ evals }) });
  const server = await scriptedServer(() => ({ status: 400 }));
  const runsDir = tempFolder();
  const overrides = { model: "local/scripted", agent: "chat", "output.runs_directory": runsDir };
  const options = { path, config: loadConfig({ overrides }), env: server.env };

  const out = join(tempFolder(), "tasks");
  const first = await sampleTasks({ ...options, out });
  expect(readTasks(out)).toMatchObject({ train: { length: 16 }, test: { length: 20 } });
  const spent = [...first.train, ...first.test].map(taskText);
  remember(runsDir, readSkill(path).dir, { skillHash: "earlier", lessons: [], rejected: [], spent });

  const second = await sampleTasks(options);
  expect(second.train).toHaveLength(36);
  expect(second.test.filter((task) => !spent.includes(taskText(task)))).toHaveLength(10);
  expect(server.requests).toEqual([]);
});
