import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { sandboxTest, scriptedServer, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { root, withExample } from "./run-cli.js";

vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const stages = readdirSync(join(root, "packages")).filter(
  (name) => !readJson(root, "packages", name, "package.json").private,
);

// The installs happen as they would for a user: outside the checkout, and not from within a package script.
const outside = mkdtempSync(join(tmpdir(), "coach-installs-"));
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(p?npm_(?!config_(registry|cache))|NODE_PATH)/.test(name),
  ),
);
const run = (cwd, file, ...args) => execa(file, args, { cwd, env, extendEnv: false });
const pnpm = (cwd, ...args) => run(root, "npm", "run", "--silent", "pnpm", "--", "--dir", cwd, ...args);
const tarball = (name) => join(outside, `${name.replace("@", "").replace("/", "-")}.tgz`);

beforeAll(() =>
  pnpm(
    root,
    "--filter",
    "./{apps,packages}/*",
    "--filter",
    "!@skills-coach/testkit",
    "pack",
    "--out",
    join(outside, "%s.tgz"),
  ),
);
afterAll(() => rmSync(outside, { recursive: true }));

async function installAndCoach(source) {
  const prefix = tempFolder();
  await run(prefix, "npm", "install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", source);
  const options = {
    cwd: withExample("release-notes"),
    env: { PATH: process.env.PATH, HOME: tempFolder() },
    extendEnv: false,
  };
  const coach = (...args) => execa(join(prefix, "bin/skills-coach"), [...args, "--json"], options);
  const { verdict, candidate } = JSON.parse((await coach("coach", "release-notes")).stdout);
  const { skills } = JSON.parse((await coach("install-skills", "codex")).stdout);
  return { verdict, score: candidate.score, skills: skills.length };
}

describe("the CLI repairs a skill", () => {
  const repaired = { verdict: "better", score: 1, skills: 4 };

  sandboxTest("when installed from its tarball", async () => {
    expect(await installAndCoach(tarball("skills-coach"))).toEqual(repaired);
  });

  sandboxTest("when installed from a git URL", async () => {
    const repo = tempFolder();
    const built = ["node_modules", "dist", ".git", ".tools", ".turbo", "skills-coach-runs"];
    cpSync(root, repo, { recursive: true, filter: (path) => !built.includes(basename(path)) });
    const git = (...args) =>
      run(repo, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", ...args);
    await git("init", "--quiet");
    await git("add", "--all");
    await git("commit", "--quiet", "--no-gpg-sign", "--message", "Snapshot");
    expect(await installAndCoach(`git+file://${repo}`)).toEqual(repaired);
  });
});

test.each(["skills-coach", ...stages.map((name) => `@skills-coach/${name}`)])(
  "publint finds nothing in %s",
  async (name) => {
    const { messages } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(tarball(name))).buffer },
      strict: true,
    });
    expect(messages).toEqual([]);
  },
);

describe("a stage in an empty project", () => {
  const projects = join(outside, "projects");

  function readme(stage) {
    const text = readFileSync(join(root, "packages", stage, "README.md"), "utf8");
    return {
      needs: /^npm install (.+)$/m.exec(text)[1].split(" "),
      example: /^```js\n(.+?)^```/ms.exec(text)[1],
      output: /^Its output holds `(.+)`\.$/m.exec(text)[1],
    };
  }

  function entriesOf(stage) {
    const { name, exports } = readJson(root, "packages", stage, "package.json");
    const source = join(root, "packages", stage, "src");
    const folders = exports["./*"]
      ? readdirSync(source).filter((folder) => existsSync(join(source, folder, "index.ts")))
      : [];
    return [name, ...folders.map((folder) => `${name}/${folder}`)];
  }

  // With nothing hoisted, a package can reach only what it declares.
  beforeAll(async () => {
    for (const stage of stages) {
      const { needs, example } = readme(stage);
      const dependencies = Object.fromEntries(needs.map((name) => [name, "*"]));
      const imports = entriesOf(stage).map((entry) => `import "${entry}";\n`);
      mkdirSync(join(projects, stage), { recursive: true });
      writeFileSync(join(projects, stage, "package.json"), JSON.stringify({ name: stage, dependencies }));
      writeFileSync(join(projects, stage, "example.mjs"), imports.join("") + example);
      cpSync(join(root, "examples/release-notes"), join(projects, stage, "my-skill"), { recursive: true });
      cpSync(join(root, "examples/ticket-triage/evals"), join(projects, stage, "my-skill/evals"), {
        recursive: true,
      });
    }
    const overrides = Object.fromEntries(
      stages.map((stage) => [`@skills-coach/${stage}`, `file:${tarball(`@skills-coach/${stage}`)}`]),
    );
    writeFileSync(
      join(projects, "pnpm-workspace.yaml"),
      JSON.stringify({ packages: ["*"], hoist: false, overrides }),
    );
    writeFileSync(
      join(projects, "package.json"),
      JSON.stringify({ devDependencies: { "@types/node": "20" } }),
    );
    await pnpm(projects, "install", "--ignore-scripts", "--no-frozen-lockfile", "--prefer-offline");
  });

  sandboxTest.each(stages)("%s imports, and its README's example runs", async (stage) => {
    const server = await scriptedServer(() => ({ json: { priority: "P1" } }));
    const options = {
      cwd: join(projects, stage),
      env: { ...server.env, HOME: tempFolder() },
      extendEnv: false,
    };
    expect((await execa(process.execPath, ["example.mjs"], options)).stdout).toContain(readme(stage).output);
  });

  test("the examples and the packages' own types pass a strict type check", async () => {
    const flags =
      "--noEmit --strict --allowJs --checkJs --module nodenext --target es2023 --types node".split(" ");
    const files = stages.map((stage) => `${stage}/example.mjs`);
    const { stdout } = await execa(join(root, "node_modules/.bin/tsc"), [...flags, ...files], {
      cwd: projects,
      reject: false,
    });
    expect(stdout).toBe("");
  });
});
