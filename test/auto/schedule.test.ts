import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { hasPython, tempFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli } from "../run-cli.js";
import { has, locate, PATH, writeFiles } from "./repository.js";

/** Keeps a list of the jobs that it has been given, as a service manager would. */
const manager = `#!/bin/sh
for last; do :; done
job=\${last##*/}; job="$HOME/\${job%.plist}.loaded"
case "$*" in
  *enable*|bootstrap*) [ ! -s "$job" ] && echo yes > "$job";;
  *disable*|bootout*) : > "$job";;
  *is-active*|print*) [ -s "$job" ];;
esac
`;

const source = "git+https://git.example/team/skills-coach.git#0123abc";

/** The PATH holds git and two stubs, so the machine's own service manager is out of reach. */
function machine(TZ = "UTC", more = {}) {
  const top = tempFolder({ "bin/systemctl": manager, "bin/launchctl": manager, "keys.env": "" });
  const [bin, home, repo] = ["bin", "home", `my "skills" & 100% $HOME's`].map((name) => join(top, name));
  for (const stub of ["systemctl", "launchctl"]) chmodSync(join(bin, stub), 0o755);
  symlinkSync(locate("git"), join(bin, "git"));
  mkdirSync(home);
  execFileSync("git", ["init", "--quiet", repo]);
  const env = { TZ, PATH: bin, HOME: home, ANTHROPIC_API_KEY: "dummy-anthropic-key", ...more };
  async function schedule(target, ...args) {
    const { stdout } = await cli(
      top,
      ["auto", "schedule", ...args, "--target", target, "--repo", repo, "--json"],
      env,
    );
    return JSON.parse(stdout);
  }
  const install = async (target, ...more) => {
    const { jobs } = await schedule(
      target,
      "install",
      "--model",
      "anthropic/x",
      "--max-cost",
      "2",
      "--keys",
      "keys.env",
      ...more,
    );
    const files = jobs.flatMap((job) => job.files);
    for (const { path } of files) expect(readFileSync(path, "utf8")).not.toContain(env.ANTHROPIC_API_KEY);
    return files.map(({ path }) => path);
  };
  const tail = ["--repo", repo, "--model", "anthropic/x", "--max-cost", "2", "--keys", join(top, "keys.env")];
  return { top, home, repo, schedule, install, tail };
}

test.runIf(has("systemd-analyze"))(
  "systemd accepts the units, and reads each argument as it was meant",
  async () => {
    const { top, home, install, tail } = machine();
    const paths = await install("systemd");
    const verify = (env) =>
      spawnSync("systemd-analyze", ["verify", ...paths], {
        env: { PATH, HOME: home, XDG_RUNTIME_DIR: top, ...env },
        encoding: "utf8",
      });
    expect(verify()).toMatchObject({ status: 0, stdout: "", stderr: "" });
    const { stdout: dump } = verify({ SYSTEMD_LOG_LEVEL: "debug" });
    const [, line] = /Command Line: (.* auto mine .*)/.exec(dump);
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })
      .trim()
      .split("\n");
    expect(words.slice(2)).toEqual(["auto", "mine", ...tail]);
    expect(dump.match(/(?<=OnCalendar: ).*/g)).toEqual([
      "*-*-* 05:00:00",
      "Sat *-*-* 06:00:00",
      "*-*-* 07:00:00",
    ]);
  },
);

test.runIf(hasPython)("a plist parser reads the launchd jobs, and their command runs", async () => {
  const { home, install, tail } = machine();
  const read =
    "import json, plistlib, sys; print(json.dumps([plistlib.load(open(p, 'rb')) for p in sys.argv[1:]]))";
  const plists = JSON.parse(
    execFileSync("python3", ["-c", read, ...(await install("launchd"))], { encoding: "utf8" }),
  );
  expect(plists.map((job) => job.StartCalendarInterval)).toEqual([
    { Hour: 5, Minute: 0 },
    { Weekday: 6, Hour: 6, Minute: 0 },
    { Hour: 7, Minute: 0 },
  ]);
  const [program, ...args] = plists[0].ProgramArguments;
  expect(args.slice(1)).toEqual(["auto", "improve", ...tail]);
  const { stderr } = spawnSync(program, args, { cwd: "/", env: { PATH, HOME: home }, encoding: "utf8" });
  expect(stderr).toContain(`${tail[1]} has no remote named origin`);
});

test.runIf(has("actionlint")).each(["UTC", "Asia/Tokyo"])(
  "actionlint accepts the workflows for %s",
  async (zone) => {
    const { repo, install } = machine(zone);
    const paths = await install("github", "--from", source, "--jobs", "improve", "mine", "generate");
    expect(spawnSync("actionlint", paths, { cwd: repo, env: { PATH }, encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "",
    });
    const texts = paths.map((path) => readFileSync(path, "utf8"));
    expect(texts.map((text) => parse(text).on.schedule[0].cron)).toEqual([
      "0 5 * * *",
      "0 6 * * 6",
      "0 7 * * *",
    ]);
    expect(texts[2]).toContain("auto generate --model anthropic/x --max-cost 2 --json | jq");
    expect(texts[2]).toContain("secrets.ANTHROPIC_API_KEY");
    expect(parse(texts[0]).on.schedule[0].timezone ?? "UTC").toBe(zone);
  },
);

test.each(["systemd", "launchd"])(
  "%s jobs are printed, installed twice, listed and removed",
  async (target) => {
    const { schedule } = machine();
    const statuses = async (...args) =>
      (await schedule(target, ...args)).jobs.map(({ status }) => status).join();
    const { jobs } = await schedule(target);
    const { path } = jobs[0].files[0];
    expect(existsSync(path)).toBe(false);
    writeFiles(join(path, ".."), { other: "" });
    expect(await statuses("install", "--jobs", "improve")).toBe("active");
    expect(await statuses("list")).toBe("active,absent,absent");
    expect(await statuses("install")).toBe("active,active,active");
    expect(await statuses("remove")).toBe("absent,absent,absent");
    expect([existsSync(path), existsSync(join(path, "../other"))]).toEqual([false, true]);
  },
);

test("a workflow installs only from a source that the user names, and by default holds no idea from a session", async () => {
  const { repo, schedule, install } = machine();
  for (const from of [[], ["--from", "skills-coach@1.0.0"]])
    expect(JSON.stringify(await schedule("github", "install", ...from))).toContain("Name it with --from");
  expect(existsSync(join(repo, ".github"))).toBe(false);
  const [path, ...others] = await install("github", "--from", source);
  expect(others).toEqual([]);
  expect(readFileSync(path, "utf8")).toContain(`--package=${source}`);
});

test.each(["systemd", "launchd"])(
  "a %s job has the shell's addresses and paths, and no secret",
  async (target) => {
    const carried = {
      ANTHROPIC_BASE_URL: "https://gateway.example/v1",
      SSH_AUTH_SOCK: "/run/agent.sock",
      NODE_EXTRA_CA_CERTS: "/etc/team.pem",
      XDG_DATA_HOME: "/data/mine",
    };
    const { install, schedule } = machine("UTC", {
      ...carried,
      HTTPS_PROXY: "http://me:tulip77@proxy.example",
    });
    const text = readFileSync((await install(target))[0], "utf8");
    for (const part of Object.entries(carried).flat()) expect(text).toContain(part);
    expect(text).not.toContain("tulip77");
    expect(JSON.stringify(await schedule(target, "print"))).toContain("HTTPS_PROXY");
  },
);
