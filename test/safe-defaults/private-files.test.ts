import { chmodSync, cpSync, mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { readSkill } from "@skills-coach/skill-files";
import { sandboxTest, scriptedServer, skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { madeUpSecrets } from "../made-up-secrets.js";
import { cli, json } from "../run-cli.js";
import { contentsOf, git, project, under } from "./project.js";

const ignored = [".envrc", "prod.env", ".npmrc", "config.json", "cookies.txt", "data/customers.csv"];
const token = madeUpSecrets(1).find(({ text }) => /^ghp_\w+$/.test(text)).text;
const broken = "See [the guide](guide.md), config.json and cookies.txt.";

sandboxTest(
  "nothing that is planted in ignored files or variables reaches a request or a file of any command",
  async () => {
    const look = "cat $(find . -type f); env; echo $DEPLOY_TOKEN | tee out.txt; false";
    const server = await scriptedServer(({ toolResults, body }) =>
      body.tools && toolResults.length === 0
        ? { tool: { name: "bash", input: { command: look } } }
        : { text: "No." },
    );
    const dir = project(
      {
        ".gitignore": ignored.map((path) => path.split("/")[0]).join("\n"),
        ...under("demo", Object.fromEntries(ignored.map((path) => [path, `planted in ${path} ${token}`]))),
        "demo/Guide.md": "A guide.",
        "granted.yaml": "sandbox: {variables: [DEPLOY_TOKEN]}\ntraining_free_grpo: {num_epochs: 1}",
      },
      broken,
    );
    git(dir, "init", "-q");
    const out = tempFolder();
    const env = { ...server.env, GH_TOKEN: "planted-for-github", DEPLOY_TOKEN: "planted-and-granted" };
    const model = ["--model", "openai/m", "--config", "granted.yaml"];
    const runs = ["--runs-dir", join(out, "runs")];
    const said = [];
    for (const args of [
      ["coach", "demo", ...model, ...runs],
      ["eval", "demo", "--trials", "1", ...model, ...runs],
      ["tasks", "demo", "--out", join(out, "tasks"), ...model],
      ["init", "demo", ...model],
      ["review", "demo", "--output-dir", out, "--emit-llm-prompt", ...model],
      ["pack", "demo", "--out", out, "--json"],
    ])
      said.push(await cli(dir, args, env));

    expect(said[0].stderr).toContain("cookies.txt is left out of the copy: git ignores it");
    expect(JSON.parse(said.at(-1).stdout).files).toEqual(["Guide.md", "SKILL.md"]);
    const sent = server.requests.map(({ raw }) => raw).join();
    expect(sent).toContain("A guide.");
    expect(contentsOf(out)).toContain("A guide.");
    for (const text of [sent, contentsOf(out)]) expect(text).not.toMatch(/planted|dummy-\w+-key|ghp_/);
    expect(contentsOf(out)).not.toContain(Buffer.from("planted-and-granted").toString("base64").slice(0, 24));
  },
);

test("a granted file is copied, no more readable than it was, and the run can be applied", async () => {
  const files = {
    "demo/.gitignore": "data/\n",
    "demo/data/a.csv": "1",
    "demo/data/b.csv": "2",
    "demo/Guide.md": "",
  };
  const dir = project({ ...files, "c.yaml": "sandbox: {files: [data/a.csv]}" }, broken);
  chmodSync(join(dir, "demo/data/a.csv"), 0o600);
  const { optimizedDir } = await json(dir, ["coach", "demo", "--config", "c.yaml"]);
  expect(statSync(join(optimizedDir, "data/a.csv")).mode & 0o777).toBe(0o600);
  expect(statSync(join(optimizedDir, "data/b.csv"), { throwIfNoEntry: false })).toBeUndefined();
  expect(await json(dir, ["apply", "latest", "--yes"])).toMatchObject({ files: ["SKILL.md"] });
});

test("a skill that is ignored as a whole is read, and so is a file that git tracks in spite of a rule", () => {
  const dir = project({ ".gitignore": "*.json\nlocal/\n", "demo/kept.json": "{}", "demo/lost.json": "{}" });
  git(dir, "init", "-q");
  git(dir, "add", "-f", "demo/kept.json");
  expect([...readSkill(join(dir, "demo")).files.keys()]).toEqual(["SKILL.md", "kept.json"]);
  cpSync(join(dir, "demo"), join(dir, "local/demo"), { recursive: true });
  expect(readSkill(join(dir, "local/demo")).files.size).toBe(3);
});

test.each(["coach", "eval", "init", "tasks"])("%s refuses a skill that holds a secret", async (command) => {
  const server = await scriptedServer(() => ({ text: "over" }));
  for (const secret of [token, "a-value-of-mine"]) {
    const dir = project({}, `Sign in with ${secret}.`);
    const { exitCode, stderr } = await cli(dir, [command, "demo", "--model", "local/m"], {
      ...server.env,
      GH_TOKEN: "a-value-of-mine",
    });
    expect([exitCode, stderr]).toEqual([3, expect.stringContaining("SKILL.md:6 holds a secret")]);
  }
  expect(server.requests).toEqual([]);
});

test("a huge ignored folder is passed over", async () => {
  const dir = project({ ".gitignore": "target/" });
  git(dir, "init", "-q");
  mkdirSync(join(dir, "demo/target"));
  for (const index of range(10_100)) writeFileSync(join(dir, "demo/target", `${index}`), "");
  for (const command of ["check", "coach"]) expect((await cli(dir, [command, "demo"])).exitCode).toBe(0);
});

test("a SKILL.md that is linked from elsewhere is read, unless it is no skill", () => {
  const store = tempFolder({
    "demo/SKILL.md": skillText("Linked."),
    "demo/notes.md": "Notes.",
    "diary.md": "Dear diary.",
  });
  const [linked, sly] = [tempFolder(), tempFolder()];
  for (const name of ["SKILL.md", "notes.md"]) symlinkSync(join(store, "demo", name), join(linked, name));
  symlinkSync(join(store, "diary.md"), join(linked, "diary.md"));
  expect([...readSkill(linked).files.keys()]).toEqual(["SKILL.md", "notes.md"]);
  symlinkSync(join(store, "diary.md"), join(sly, "SKILL.md"));
  expect(() => readSkill(sly)).toThrow("leads out of the folder");
});
