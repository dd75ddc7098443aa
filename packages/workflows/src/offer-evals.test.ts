import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRun } from "@skills-coach/run-manager";
import { readSkill, textTree } from "@skills-coach/skill-files";
import { aScoredRollout, aTask, skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { loadEvals } from "./load-evals.js";
import { offerEvals } from "./offer-evals.js";

function offered(rows) {
  const skill = readSkill(skillFolder("Hi"));
  const run = createRun({ skill, layout: { runsDir: tempFolder(), linkLatest: false } });
  const arm = (place) => rows.map((row) => ({ task: row[0], rollout: aScoredRollout(row[0], row[place]) }));
  const notices = [];
  offerEvals(
    run,
    skill,
    { baseline: arm(1), candidate: arm(2) },
    { onEvent: ({ message }) => notices.push(message) },
  );
  return { file: join(run.record.dir, "tasks/suggested_evals.json"), notices };
}

const generated = (number, fields) =>
  aTask({ id: `test/task_00${number}`, origin: "generated", prompt: `Job ${number}`, ...fields });

test("generated tasks that showed something are offered, and work as the skill's evals", () => {
  const rich = generated(1, {
    files: textTree({ "in.csv": "a,b\n" }),
    setup: ["gzip in.csv"],
    checks: [
      { type: "script", command: "test -s out.csv" },
      { type: "judge", criterion: "It is polite." },
    ],
  });
  const { file, notices } = offered([
    [rich, 0, 0],
    [generated(2), 1, 0],
    [generated(3), 1, 1],
    [generated(4), null, 1],
    [generated(5, { origin: "author" }), 0, 1],
  ]);
  expect(notices).toEqual([expect.stringContaining(file)]);
  const text = readFileSync(file, "utf8");
  expect(JSON.parse(text).evals).toMatchObject([
    { origin: "generated", note: "The skill scored 0%." },
    { origin: "generated", note: "The skill scored 100%, and the edited copy 0%." },
  ]);

  const events = [];
  const adopter = readSkill(skillFolder("Hi", { "evals/evals.json": text }));
  const { tasks } = loadEvals(adopter, undefined, { onEvent: (event) => events.push(event) });
  const { prompt, files, setup, checks } = rich;
  expect(tasks).toMatchObject([{ prompt, files, setup, checks }, { prompt: "Job 2" }]);
  expect(events).toEqual([]);
});

test("nothing is offered when every generated task passed", () => {
  const { file, notices } = offered([[generated(1), 1, 1]]);
  expect([existsSync(file), notices]).toEqual([false, []]);
});
