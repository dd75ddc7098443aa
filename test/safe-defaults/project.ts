import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { skillText, tempFolder } from "@skills-coach/testkit";
import { execaSync } from "execa";

export const evalsOf = (size, value = "over") =>
  JSON.stringify(
    range(size).map((id) => ({ id, prompt: `job${id} item${id}`, checks: [{ type: "contains", value }] })),
  );

export const git = (cwd, ...args) =>
  execaSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    env: { GIT_CONFIG_GLOBAL: "/dev/null" },
  });

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** A project with the skill `demo` in it. */
export const project = (files = {}, body = "End every answer with over.") =>
  tempFolder({ "demo/SKILL.md": skillText(body), "demo/evals/evals.json": evalsOf(4), ...files });

/** All that the files under a folder hold. */
export const contentsOf = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join("\n");
