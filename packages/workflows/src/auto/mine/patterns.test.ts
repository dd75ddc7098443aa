import { range } from "@skills-coach/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { likeness } from "../likeness.js";
import { stepsOf } from "./episodes.js";
import { groupAlike } from "./group-alike.js";
import { findPatterns } from "./patterns.js";

test.each([
  ["cd app && FOO=1 npm run build 2>&1 | tail -5", ["npm run build"]],
  ["/usr/bin/python3 tools/report.py --week 3; git status", ["python3 report.py"]],
  ["timeout 60 python -m pytest -q", ["python pytest"]],
  ["uv run scripts/screen.py --top 5", ["python screen.py"]],
  ["git commit -m 'make clean; deploy && go'", ["git commit"]],
  ["git -C app status", []],
  ["psql <<SQL\nselect one\nSQL", ["psql"]],
  ["python3 -c 'print(1)'", []],
])("the steps of %j", (line, names) => {
  expect(stepsOf(line).map(({ name }) => name)).toEqual(names);
});

test("every step of any line is a part of it", async () => {
  const line = fc.array(
    fc.constantFrom("gh", "pr", " ", "'", '"', "&&", "|", ";", "\n", "<<", "a=b", "-m", "node"),
  );
  await fc.assert(
    fc.property(line, (parts) =>
      stepsOf(parts.join("")).every(({ command }) => parts.join("").includes(command)),
    ),
  );
});

test("requests group by their job, in any wording and in Japanese", () => {
  const requests = [
    "Summarize this week's earnings reports for my watchlist",
    "Fix the failing login test",
    "can you summarize the earnings report of the watchlist stocks, week 12",
    "Fix the failing build",
    "先週の決算レポートを要約してください",
    "今週の決算レポートを要約して",
    "新しいブランチを作ってください",
    "yes please",
  ];
  expect(groupAlike(requests, String).map((group) => group.map((text) => requests.indexOf(text)))).toEqual([
    [0, 2],
    [1],
    [3],
    [4, 5],
    [6],
  ]);
});

test("one long session makes no pattern, and a long run of commands makes one", () => {
  const steps = stepsOf(
    "make lint; make docs; twine check; twine upload; gh release create; mkdocs deploy; curl x.io",
  );
  const episode = (session: string) => ({
    session,
    project: "p",
    request: "",
    steps,
    errors: [],
    usedSkill: false,
  });
  expect(
    findPatterns(
      range(9).map(() => episode("a")),
      String,
    ),
  ).toEqual([]);
  expect(findPatterns(["a", "b", "c"].map(episode), String)).toMatchObject([
    { kind: "commands", steps: { length: 6 } },
  ]);
});

test("titles that share half of their words are not one idea", () => {
  const sales = {
    title: "Daily sales report",
    description: "Totals orders by region from the shop's export.",
  };
  expect(
    likeness(sales, { title: "Daily error report", description: "Counts stack traces in server logs." }),
  ).toBeLessThan(0.5);
  expect(likeness(sales, { title: "daily-sales-reports", description: "Revenue, in a table." })).toBe(1);
});
