import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readCommits } from "./commits.mjs";

const { values } = parseArgs({
  options: {
    log: { type: "string" },
    release: { type: "string" },
    "repo-url": { type: "string" },
    format: { type: "string", default: "markdown" },
    output: { type: "string", short: "o" },
    hashes: { type: "boolean" },
  },
});
if (!values.log || !values.release) {
  console.error("--log and --release are required.");
  process.exit(2);
}

const titles = { feat: "Features", fix: "Fixes", perf: "Performance" };
const commits = readCommits(values.log);

function describe({ hash, subject }) {
  const url = values["repo-url"];
  const linked = url ? subject.replace(/#(\d+)/g, `[#$1](${url}/pull/$1)`) : subject;
  return values.hashes ? `${linked} ${hash}` : linked;
}

const sections = Object.entries(titles)
  .map(([type, title]) => ({ title, lines: commits.filter((commit) => commit.type === type).map(describe) }))
  .filter(({ lines }) => lines.length > 0);

const markdown = sections.map(({ title, lines }) => `### ${title}\n\n- ${lines.join("\n- ")}`);
const notes =
  values.format === "json"
    ? JSON.stringify({ release: values.release, sections }, null, 2)
    : [`## ${values.release}`, ...markdown].join("\n\n");

if (values.output) writeFileSync(values.output, `${notes}\n`);
else console.log(notes);
