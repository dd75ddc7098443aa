import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findRun } from "@skills-coach/run-manager";
import { hasPython, hasSandbox, skillFolder, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { coach, loadConfig, planChanges } from "../index.js";

const item = "- Python packages: run `pip install -r requirements.txt` in this skill's folder\n";

test.runIf(hasSandbox && hasPython).each([
  ["## Prerequisites\n\n- A key\n\n## Use", `## Prerequisites\n\n${item}- A key\n`],
  ["## Setup\n\n### Keys\n\nGet one.", `## Setup\n\n${item}\n### Keys\n`],
  ["```sh\n## Setup\nls\n```", "## Setup\nls\n```\n\n## Python packages\n"],
])("the way to install goes with the skill's other needs: %j", async (body, expected) => {
  const path = skillFolder(body, { "a.py": "import requests" });
  const config = loadConfig({ overrides: { "output.runs_directory": tempFolder() } });
  await coach({ path, config });
  planChanges(findRun(config.output.runs_directory, "latest"), { only: ["R1"] }).apply();
  expect(readFileSync(join(path, "SKILL.md"), "utf8")).toContain(expected);
});
