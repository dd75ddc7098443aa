import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { range } from "@skills-coach/core";
import { tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { json } from "./run-cli.js";

const skill = (index) => ({
  [`skills/s${index}/SKILL.md`]: `---\nname: s${index}\ndescription: Tallies ledger${index}.\n---\nThe helper skill and shared have it. Read \`references/a.md\`.\n\n\`\`\`bash\n./run.sh\npython3 scripts/go.py --month 3\n\`\`\`\n`,
  [`skills/s${index}/run.sh`]: "#!/bin/sh\necho 1\n",
  [`skills/s${index}/scripts/go.py`]:
    'import argparse\np = argparse.ArgumentParser()\np.add_argument("--mouth")\np.parse_args()\n',
});
const collection = (size) => tempFolder(Object.assign({ ".git/HEAD": "" }, ...range(size).map(skill)));

test("a rerun finds what a first run would, whatever has changed", async () => {
  const [dir, HOME] = [collection(20), tempFolder()];
  const check = (...flags) => json(dir, ["check", ...flags], { HOME });
  const cacheFile = () =>
    join(HOME, ".cache/skills-coach", readdirSync(join(HOME, ".cache/skills-coach"))[0]);
  const put = (path, text) => {
    mkdirSync(join(dir, path, ".."), { recursive: true });
    writeFileSync(join(dir, path), text);
  };
  const script = join(dir, "skills/s1/scripts/go.py");
  utimesSync(script, 1000, 1000);
  // Files that are only just written are not cached.
  await setTimeout(2100);
  let last = await check();
  expect(statSync(cacheFile()).mode & 0o077).toBe(0);

  // That the cache is read at all shows when it is tampered with.
  const kept = readFileSync(cacheFile(), "utf8");
  writeFileSync(cacheFile(), kept.replaceAll("Tallies ledger", "Cached ledger"));
  expect((await check()).skills[0].description).toBe("Cached ledger0.");
  expect(await check("--no-cache")).toEqual(last);
  writeFileSync(cacheFile(), kept.slice(0, 500));
  expect(await check()).toEqual(last);

  const changes = [
    function sameSizeAndTime() {
      writeFileSync(script, readFileSync(script, "utf8").replace("mouth", "month"));
      utimesSync(script, 1000, 1000);
    },
    () => chmodSync(join(dir, "skills/s2/run.sh"), 0o755),
    () => put("skills/s3/references/a.md", "Rates."),
    () => rmSync(join(dir, "skills/s4/scripts"), { recursive: true }),
    () => put("skills/shared/references/a.md", "A neighbour's."),
    () => rmSync(join(dir, "skills/shared/references/a.md")),
    () => put("references/a.md", "The repository's."),
  ];
  for (const change of changes) {
    change();
    const now = await check();
    expect(now).not.toEqual(last);
    expect(now).toEqual(await check("--no-cache"));
    last = now;
  }
}, 120_000);

test("threads give what one gives, in the program and in the library", async () => {
  const dir = collection(200);
  const { checkSkills } = await import("../packages/workflows/dist/check/index.js");
  const alone = await checkSkills({ paths: [dir], threads: 1 });
  expect(alone.totals.error).toBe(400);
  expect(await checkSkills({ paths: [dir], threads: 3 })).toEqual(alone);
  expect(await json(dir, ["check", dir], { HOME: join(dir, ".git/HEAD") })).toEqual(alone);
}, 120_000);
