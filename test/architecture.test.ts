import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "..");

/** A package may import those on later lines only, so stages never import each other. */
const layers = [
  ["cli"],
  ["workflows"],
  [
    ...["capability-detector", "task-sampler", "grpo-optimizer", "executor", "failure-analyzer", "evaluator"],
    ...["run-manager", "eval-scaffold", "skill-reviewer", "report", "session-retro", "self-qa", "queue"],
  ],
  ["models"],
  ["agent-clis"],
  ["sandbox"],
  ["skill-files"],
  ["redactor"],
  ["core"],
];
const layerOf = (name) => layers.findIndex((layer) => layer.includes(name));

const packages = ["apps", "packages"]
  .flatMap((folder) => readdirSync(join(root, folder)).map((name) => [name, join(root, folder, name)]))
  .filter(([name, dir]) => name !== "testkit" && existsSync(join(dir, "package.json")));

function importsOf(dir) {
  const sources = readdirSync(join(dir, "src"), { recursive: true }).filter((path) =>
    /(?<!\.test)\.ts$/.test(path),
  );
  const text = sources.map((path) => readFileSync(join(dir, "src", path), "utf8")).join("\n");
  return [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, specifier]) => specifier);
}

test.each(packages)("%s imports only from the layers below it", (name, dir) => {
  expect(layerOf(name)).not.toBe(-1);
  const ours = importsOf(dir).flatMap((specifier) => /^@skills-coach\/([^/]+)/.exec(specifier)?.[1] ?? []);
  expect(ours.filter((other) => layerOf(other) <= layerOf(name))).toEqual([]);
  expect(importsOf(dir).filter((specifier) => /^\..*\/src\//.test(specifier))).toEqual([]);
});

test("core imports nothing but zod and the type of an HTTP handler", () => {
  expect(
    new Set(importsOf(join(root, "packages/core")).filter((specifier) => !specifier.startsWith("."))),
  ).toEqual(new Set(["zod", "node:http"]));
});
