import { join } from "node:path";
import { tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { loadConfig } from "./load.js";
import { samplerSettings } from "./settings.js";

const load = (text, overrides) =>
  loadConfig({ file: join(tempFolder({ "c.yaml": text }), "c.yaml"), overrides });

test("an override beats the file, however the file was saved", () => {
  const config = load("\uFEFFseed: 5\r\nmodel: local/a\r\n\r\noutput:\r\n", {
    model: "local/b",
    seed: undefined,
  });
  expect(config).toMatchObject({ seed: 5, model: "local/b", output: { max_runs_to_keep: 10 } });
});

test("turning probing off gives 12 and 8 tasks", () => {
  expect(samplerSettings(load("task_generation: {probe_boundaries: false}"))).toMatchObject({
    train: 12,
    test: 8,
    boundaryTypes: [],
  });
});

test("the older tool's keys load, a repeated one included", () => {
  const text =
    "task_generation:\n  max_similarity: 0.3 # a\n  num_test_tasks: 4\n  max_similarity: 0.3 # b\nlogging: {verbose: true}";
  expect(load(text).task_generation.num_test_tasks).toBe(4);
});

test.each([
  ["training_free_grpo: {group_sise: 2}", "Did you mean training_free_grpo.group_size?"],
  ["outptu: {save_metadata: true}", "Did you mean output?"],
  ["max_cost: 3", "Did you mean budget.max_cost?"],
  ["training_free_grpo: {group_size: many}", /c\.yaml: training_free_grpo\.group_size/],
  ["seed: 1\nseed: 2", /c\.yaml: .*unique.* line 2/],
  ["output: 3", "must hold settings"],
  ["- a", "key: value"],
])("%j is refused with its cause", (text, message) => {
  expect(() => load(text)).toThrow(message);
});
