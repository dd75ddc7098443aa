import { readCommits } from "./commits.mjs";

const [log, current] = process.argv.slice(2);
if (!log || !current) {
  console.error("Usage: next-version.mjs LOG CURRENT_VERSION");
  process.exit(2);
}

const commits = readCommits(log);
const [major, minor, patch] = current.replace(/^v/, "").split(".").map(Number);
if (commits.some(({ breaking }) => breaking)) console.log(`${major + 1}.0.0`);
else if (commits.some(({ type }) => type === "feat")) console.log(`${major}.${minor + 1}.0`);
else console.log(`${major}.${minor}.${patch + 1}`);
