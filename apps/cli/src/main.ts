#!/usr/bin/env node
import { readFileSync, writeSync } from "node:fs";

// Defining every command takes half as long as Node's own start, so the build writes their list down.
if (["--help", "-h"].includes(process.argv.slice(2).join(" "))) {
  writeSync(1, readFileSync(`${import.meta.dirname}/help.txt`));
} else {
  void import("./run.js");
}
