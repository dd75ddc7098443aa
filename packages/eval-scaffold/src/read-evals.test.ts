import { readSkill } from "@skills-coach/skill-files";
import { skillFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { readEvals } from "./index.js";

const read = (text, files) => readEvals(readSkill(skillFolder("Hi", { "evals/evals.json": text, ...files })));

test("checks stay checks, sentences go to the judge, and files go to the workspace", () => {
  const evals = [
    {
      id: 1,
      prompt: "Sum evals/files/a.csv",
      files: ["evals/files/a.csv"],
      checks: [{ type: "contains", value: "3" }],
      assertions: [{ text: "Is short" }],
    },
    { id: 2, prompt: "No checks" },
  ];
  const { tasks, notices } = read(`\uFEFF${JSON.stringify({ evals })}\r\n`, { "evals/files/a.csv": "1,2" });
  expect(tasks).toMatchObject([
    { prompt: "Sum a.csv", checks: [{ type: "contains" }, { type: "judge", criterion: "Is short" }] },
  ]);
  expect([...tasks[0].files.keys()]).toEqual(["a.csv"]);
  expect(notices).toEqual(["demo/evals/evals.json, case 2 is left out: it has no checks."]);
});

test.each([
  ["{", "evals.json is not valid JSON"],
  ['[{"prompt": "a", "checks": [{"type": "matches", "pattern": "("}]}]', "evals.0.checks.0.pattern"],
  ['[{"prompt": "a", "checks": [{"type": "file_exists", "path": "../x"}]}]', "stays inside"],
  ['[{"prompt": "a", "assertions": ["b"], "files": ["../../etc/passwd"]}]', "is not in the skill"],
])("%s is refused with its cause", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
