import { join } from "node:path";
import { CoachError, shellQuote } from "@skills-coach/core";
import { stringify } from "yaml";
import { places } from "../files/store.js";
import { environmentOf, type Job, type Scheduler, type Setting } from "./jobs.js";

const expression = (text: string) => `\${{ ${text} }}`;

const installSandbox = `sudo apt-get update -qq
sudo apt-get install -y -qq bubblewrap
sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
`;

/** Ideas come from private sessions, and a job's log may be public. */
const shown = { improve: "", mine: " > /dev/null", generate: " --json | jq '{outcome, reason, url}'" };

function stepsOf({ loop }: Job, { source = "", args, keys, env }: Setting): object[] {
  const addresses = environmentOf({ env }).filter(([name]) =>
    /^(ANTHROPIC|OPENAI|OPENROUTER)_BASE_URL$/.test(name),
  );
  if ([source, ...args, ...addresses.flat()].some((arg) => arg.includes("${{")))
    throw new CoachError("input", "GitHub Actions would read the ${{ in an option as an expression.");
  // Mining and generating share the backlog, and so a cache.
  const [group, paths] =
    loop === "improve"
      ? ["improvement", [places.improvementState, ".git/skills-coach/runs/memory"]]
      : ["generation", [places.generationState, places.backlog]];
  const prefix = `skills-coach-${group}-`;
  const cache = {
    path: paths.join("\n"),
    key: `${prefix}${expression("github.run_id")}-${expression("github.run_attempt")}`,
  };

  return [
    { uses: "actions/checkout@v7" },
    { uses: "actions/setup-node@v7", with: { "node-version": 26, "package-manager-cache": false } },
    ...(loop === "mine" ? [] : [{ name: "Install the sandbox", run: installSandbox }]),
    { uses: "actions/cache/restore@v4", with: { ...cache, "restore-keys": prefix } },
    {
      run:
        ["npx", "--yes", `--package=${source}`, "--", "skills-coach", "auto", loop, ...args]
          .map(shellQuote)
          .join(" ") + shown[loop],
      shell: "bash",
      env: {
        GH_TOKEN: expression("github.token"),
        ...Object.fromEntries(addresses),
        ...Object.fromEntries(keys.map((name) => [name, expression(`secrets.${name}`)])),
      },
    },
    { if: "always()", uses: "actions/cache/save@v4", with: cache },

    ...(loop === "improve"
      ? [{ if: "always()", run: `cat ${places.improvementLog}/*.md >> "$GITHUB_STEP_SUMMARY" || true` }]
      : []),
  ];
}

export const githubActions: Scheduler = {
  paths: ({ loop }, { root }) => [join(root, ".github/workflows", `skills-coach-${loop}.yml`)],
  render(job, setting) {
    const mines = job.loop === "mine";
    const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
    const schedule = {
      cron: `0 ${job.hour} * * ${job.saturdaysOnly ? 6 : "*"}`,
      // UTC is the default, and is not accepted by name.
      ...(timezone === "UTC" ? {} : { timezone }),
    };
    const workflow = {
      name: job.title,
      on: { schedule: [schedule], workflow_dispatch: {} },
      permissions: mines ? { contents: "read" } : { contents: "write", "pull-requests": "write" },
      concurrency: job.loop === "improve" ? "skills-coach-improvement" : "skills-coach-generation",
      jobs: {
        [job.loop]: {
          // The session logs are on the maintainer's machine.
          "runs-on": mines ? "self-hosted" : "ubuntu-latest",
          "timeout-minutes": 120,
          steps: stepsOf(job, setting),
        },
      },
    };
    return [stringify(workflow, { lineWidth: 0, aliasDuplicateObjects: false })];
  },
  start: () => [],
  stop: () => [],
  probe: () => null,
};
