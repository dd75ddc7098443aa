#!/usr/bin/env node
import { readCommits } from "./commits.mjs";

const [log] = process.argv.slice(2);
if (!log) {
  console.error("Usage: unsorted.mjs LOG");
  process.exit(2);
}

for (const { hash, type, subject } of readCommits(log)) {
  if (!type) console.log(`${hash} ${subject}`);
}
