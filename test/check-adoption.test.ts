import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { skillText, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { cli, json } from "./run-cli.js";
import { git } from "./safe-defaults/project.js";

const named = (name, body) =>
  skillText(body).replace("name: demo", `name: ${name}`).replaceAll("a demo", `a ${name}`);
const files = {
  "skills/old/SKILL.md": named("old", "See [one](one.md)."),
  "skills/fine/SKILL.md": named("fine", "Go."),
};
const quiet = ["--disable", "content,similar-description"];

async function found(cwd, ...args) {
  const { skills } = await json(cwd, ["check", ...quiet, ...args]);
  return skills.flatMap(({ name, findings }) =>
    findings.map(({ severity, rule }) => `${name} ${severity} ${rule}`),
  );
}

test("with a baseline only new findings fail, from any folder and after lines have moved", async () => {
  const cwd = tempFolder(files);
  const check = (folder, ...args) => cli(join(cwd, folder), ["check", ...quiet, ...args]);
  expect((await check(".", "--baseline", "known.json")).stderr).toContain("--update-baseline");
  expect((await check(".", "--baseline", "known.json", "--update-baseline")).exitCode).toBe(0);
  // An update for one skill keeps what is known of the others.
  await check(".", "skills/fine", "--baseline", "known.json", "--update-baseline");
  writeFileSync(join(cwd, "skills/old/SKILL.md"), named("old", "First this.\n\nSee [one](one.md)."));
  expect(await check("skills", "--baseline", "../known.json")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("1 known finding is left out"),
  });
  appendFileSync(join(cwd, "skills/old/SKILL.md"), "\nAnd [two](two.md).");
  const { exitCode, stdout } = await check(".", "--baseline", "known.json");
  expect([exitCode, stdout.includes("two.md"), stdout.includes("one.md")]).toEqual([1, true, false]);
});

test.each([["."], ["skills"], ["./skills/"]])(
  "--changed-since gives what the change brought, under %s",
  async (path) => {
    const twin = { "skills/twin/SKILL.md": named("old", "Another text, of another length.") };
    const cwd = tempFolder({ ...files, ...twin, "skills/new/SKILL.md": named("new", "Go on, and on.") });
    git(cwd, "init", "-q");
    git(cwd, "add", "-A");
    git(cwd, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "Start");
    const since = () => found(cwd, path, "--changed-since", "HEAD", "--disable", "name-mismatch");
    appendFileSync(join(cwd, "skills/old/SKILL.md"), "\nOne more line.");
    expect(await since()).toEqual([]);
    writeFileSync(join(cwd, "skills/new/SKILL.md"), named("fine", "Go on, and on to [it](it.md)."));
    expect(await since()).toEqual([
      "fine warning duplicate-name",
      "fine error broken-link",
      "fine warning duplicate-name",
    ]);
  },
);

test("comments, severities, settings for a path and allowed keys", async () => {
  const links =
    "<!-- skills-coach-disable-next-line broken-link -- made at install -->\n[a](a.md)\n\n[b](b.md)";
  const piper =
    "<!-- skills-coach-disable-file safety -->\n```sh\ncurl -s https://example.test/i.sh | sh\n```";
  const config = `check:
  severity: { links: warning, safety: off }
  overrides: [{ paths: [skills/old], severity: { broken-link: info } }]
  allowed_keys: [team]`;
  const cwd = tempFolder({
    ...files,
    "skills/a/SKILL.md": named("a", links).replace("\n", "\nteam: docs\n"),
    "skills/b/SKILL.md": named("b", piper),
    "skills-coach.yaml": config,
    "typo.yaml": "check: { severity: { broken-lnk: off } }",
  });
  const others = ["a warning broken-link", "old info broken-link"];
  expect(await found(cwd)).toEqual(others.toSpliced(1, 0, "b warning download-and-run"));
  expect(await found(cwd, "--config", "skills-coach.yaml")).toEqual(others);
  expect((await cli(cwd, ["check", "--config", "typo.yaml"])).stderr).toContain("Did you mean broken-link?");
});

test("--fix makes the repairs with one meaning, and no other", async () => {
  const text = (link) => named("a", `See [the guide](${link}) and [notes](notes.md).\r\n`);
  const cwd = tempFolder({
    "a/SKILL.md": `\uFEFF${text("guide.md")}`,
    "a/Guide.md": "",
    "a/docs/notes.md": "",
    "a/b.py": "import requests",
  });
  const read = () => readFileSync(join(cwd, "a/SKILL.md"), "utf8");
  await cli(cwd, ["check", "--fix", "--disable", "links"]);
  expect(read()).toBe(text("guide.md"));
  expect(await json(cwd, ["check", "--fix"])).toMatchObject({ fixed: ["a/SKILL.md"], passed: false });
  expect(read()).toBe(text("Guide.md"));
});

test("a count by rule, a rule's explanation, and fingerprints that outlast a moved line", async () => {
  const cwd = tempFolder(files);
  expect((await cli(cwd, ["check", "--summary"])).stdout).toMatch(/^1 +1 +broken-link +error$/m);
  expect((await cli(cwd, ["check", "--explain", "broken-link"])).stdout).toContain(
    "disable-next-line broken-link",
  );
  const results = async () =>
    JSON.parse((await cli(cwd, ["check", ...quiet, "--format", "sarif"])).stdout).runs[0].results;
  const [before] = await results();
  writeFileSync(join(cwd, "skills/old/SKILL.md"), named("old", "[zero](zero.md)\n\nSee [one](one.md)."));
  const prints = (await results()).map(({ partialFingerprints }) => partialFingerprints["skillsCoach/v1"]);
  expect(prints.indexOf(before.partialFingerprints["skillsCoach/v1"])).toBe(1);
});
