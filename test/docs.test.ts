import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { sandboxTest, scriptedServer, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { program } from "../apps/cli/src/program.js";
import { root } from "./run-cli.js";

vi.setConfig({ testTimeout: 300_000 });

const inFolder = (folder, file = "") =>
  readdirSync(join(root, folder)).map((name) => join(folder, name, file));
const manual = ["README.md", ...inFolder("docs").filter((path) => path.endsWith(".md"))];
const pages = [...manual, "examples/README.md", ...inFolder("plugin/skills", "SKILL.md")];
const read = (page) => readFileSync(join(root, page), "utf8");

function commandsOf(page) {
  const lines = [...read(page).matchAll(/^ *```sh\n(.*?)^ *```/gms)].flatMap(([, block]) =>
    block.split("\n"),
  );
  return lines
    .map((line) => line.trim().replace(/^npm start --/, "skills-coach"))
    .filter((line) => line.startsWith("skills-coach "));
}

program.hook("preAction", () => {
  throw new Error("The command line is sound.");
});

test.each(pages.flatMap((page) => commandsOf(page).map((line) => [page, line])))(
  "%s: the CLI accepts %s",
  async (_page, line) => {
    const words = line
      .split(/\s[#>]/)[0]
      .trim()
      .split(/\s+/)
      .slice(1);
    await expect(program.parseAsync(words, { from: "user" })).rejects.toThrow("The command line is sound.");
  },
);

/** These need a queue, GitHub, a scheduler or a stopped run. The tests of those features set one up and run them. */
const needsMore = /--queue|--resume|^skills-coach auto (?!.*--dry-run)/;

/** A repository with the skills that the manual speaks of: `my-skill` has evals, and defects to repair. */
async function project(env) {
  const dir = tempFolder();
  cpSync(join(root, "examples"), join(dir, "examples"), { recursive: true });
  cpSync(join(root, "examples/ticket-triage"), join(dir, "skills/ticket-triage"), { recursive: true });
  cpSync(join(root, "examples/ticket-triage"), join(dir, "my-skill"), { recursive: true });
  renameSync(join(dir, "my-skill/SKILL.md"), join(dir, "my-skill/skill.md"));
  const setUp = [
    `echo '{"should_trigger": ["Sort these tickets"], "should_not_trigger": ["Book a train"]}' > my-skill/evals/triggers.json`,
    "git init --quiet --initial-branch=main && git add --all",
    "git -c user.name=Test -c user.email=test@example.com commit --quiet --message Skills",
    "git clone --quiet --bare . ~/origin && git remote add origin ~/origin",
    "echo Be brief. >> skills/ticket-triage/SKILL.md",
  ];
  await execa("bash", ["-ec", setUp.join("\n")], { cwd: dir, env, extendEnv: false });
  return dir;
}

sandboxTest.each(manual.filter((page) => commandsOf(page).length > 0))(
  "the commands of %s run in turn",
  async (page) => {
    const server = await scriptedServer(({ outputFields }) =>
      outputFields.includes("score")
        ? { json: { score: 90, feedback: "Complete.", skillSuggestion: null } }
        : { text: "Priority: P1" },
    );
    const HOME = tempFolder({
      "bin/skills-coach": `#!/bin/sh\nexec node "${root}/apps/cli/dist/main.cjs" "$@"\n`,
    });
    chmodSync(join(HOME, "bin/skills-coach"), 0o755);
    const PATH = [join(HOME, "bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
    const env = { ...server.env, HOME, TMPDIR: tempFolder(), PATH, CLAWHUB_REGISTRY: server.origin };
    const cwd = await project(env);

    for (const line of commandsOf(page).filter((line) => !needsMore.test(line))) {
      // No terminal is here to say yes.
      const typed = line.replace(/^skills-coach apply \S+/, "$& --yes");
      const { exitCode, stderr } = await execa("bash", ["-c", typed], {
        cwd,
        env,
        extendEnv: false,
        reject: false,
      });
      // 1 is a finding about the skill, and no fault of the command.
      expect(exitCode, `${line}\n${stderr}`).toBeOneOf([0, 1]);
      expect(stderr, line).not.toMatch(/^error: /m);
    }
  },
);

test.each(pages)("the links of %s lead to a file and its heading", (page) => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, "code");
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(root, target))) return true;
    return (
      anchor &&
      !read(target)
        .match(/(?<=^#+ ).+/gm)
        .map(slug)
        .includes(anchor)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
