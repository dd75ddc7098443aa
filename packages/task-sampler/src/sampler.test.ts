import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boundaryTypes, range } from "@skills-coach/core";
import { connectModel } from "@skills-coach/models";
import { readSkill, textTree, writeTree } from "@skills-coach/skill-files";
import { aScoredRollout, aTask, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSampler, readTasks, tasksToFiles } from "./index.js";

const draft = (request, check = { type: "contains", value: "ok" }) => ({
  request,
  answer: "ok",
  wrong_answer: "no",
  checks: [check],
});

async function sampler(nextDraft, { authored = [], ...settings } = {}) {
  const server = await scriptedServer(() => ({ json: { tasks: range(5).map(nextDraft) } }));
  const trySolution = async (task, { answer }) =>
    aScoredRollout(
      task,
      Number(task.checks.every(({ type, value }) => answer.includes(value) === (type === "contains"))),
    );
  return createSampler(
    {
      skill: readSkill(skillFolder("Hi")),
      capabilities: { scripts: [], commands: [] },
      authored,
      hasTools: false,
      settings: { train: 16, test: 10, boundaryTypes, seed: 1, temperature: 0, ...settings },
    },
    { model: await connectModel("local/m", { env: server.env }), trySolution },
  );
}

function fresh() {
  let made = 0;
  return () => draft(`topic${++made} detail${made}`);
}

const mix = (tasks) =>
  Object.fromEntries(
    [...Map.groupBy(tasks, ({ kind }) => kind)].map(([kind, group]) => [kind, group.length]),
  );

test("it makes the mix with all six boundary types, and more test tasks when asked", async () => {
  const { draw } = await sampler(fresh());
  const [train, sealed, more] = [await draw("train", 16), await draw("test", 10), await draw("test", 20)];
  expect(mix(train)).toEqual({
    standard: 6,
    advanced: 4,
    ...Object.fromEntries(boundaryTypes.map((type) => [type, 1])),
  });
  expect(mix(sealed)).toMatchObject({ standard: 4, advanced: 3 });
  expect(more.slice(0, 10)).toEqual(sealed);
  expect(new Set([...train, ...more].map(({ prompt }) => prompt)).size).toBe(36);
  expect(mix(await (await sampler(fresh(), { boundaryTypes: [] })).draw("train", 12))).toEqual({
    standard: 6,
    advanced: 6,
  });
});

const sound = "Please total the orders for March and list each month on a line";

test.each([
  draft("Please total the orders for March and list each month on a row"),
  draft(`${sound}, since nobody at the help desk ever picks up the phone`),
  draft("doing nothing passes", { type: "not_contains", value: "no" }),
  draft("an echo of this is ok"),
  draft("the solution fails", { type: "contains", value: "absent" }),
  draft("the pattern is broken", { type: "matches", value: "(" }),
])("an unsound or repeated draft is dropped, and the count is not padded: $request", async (unsound) => {
  const { draw } = await sampler((index) => (index === 0 ? draft(sound) : unsound));
  expect((await draw("train", 16)).map(({ prompt }) => prompt)).toEqual([sound]);
  expect(await draw("test", 10)).toEqual([]);
});

test("the author's tasks come first, and twins stay on one side", async () => {
  const authored = range(12).map((index) => aTask({ prompt: `subject${index % 6} item${index % 6}` }));
  for (const seed of range(5)) {
    const { draw } = await sampler(fresh(), { authored, seed });
    const [train, sealed] = [await draw("train", 16), await draw("test", 10)];
    expect([...train, ...sealed].filter(({ origin }) => origin === "author")).toHaveLength(12);
    expect(sealed.filter(({ prompt }) => train.some((task) => task.prompt === prompt))).toEqual([]);
  }
});

function written(tasks) {
  const dir = tempFolder();
  writeTree(dir, tasksToFiles(tasks));
  return dir;
}

test("any task survives being written and read back", async () => {
  const text = fc
    .array(fc.constantFrom("a", "```", "\n## Objective\n", "\n- [ ] x", "`", "---\n", '"', "é", " "), {
      minLength: 1,
    })
    .map((parts) => `x${parts.join("")}x`);
  await fc.assert(
    fc.property(text, text, (prompt, value) => {
      const task = aTask({
        prompt,
        checks: [{ type: "contains", value }],
        files: textTree({ "a/b.txt": value }),
      });
      expect(readTasks(written([task])).train).toEqual([task]);
    }),
    { numRuns: 60 },
  );
});

test("corrections by hand take effect, and a leak across the split is refused", () => {
  const dir = written([aTask()]);
  const file = join(dir, "train/task_001/speccheck.md");
  const corrected = `\uFEFF${readFileSync(file, "utf8").replaceAll("done", "ready")}\n- [ ] It is polite.\n`;
  writeFileSync(file, corrected.replaceAll("\n", "\r\n"));
  expect(readTasks(dir).train[0].checks).toEqual([
    { type: "contains", value: "ready" },
    { type: "judge", criterion: "It is polite." },
  ]);
  expect(() => readTasks(written([aTask(), aTask({ id: "test/task_001" })]))).toThrow("nearly repeats");
});
