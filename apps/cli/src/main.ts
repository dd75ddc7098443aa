#!/usr/bin/env node
import { CommanderError } from "commander";
import { program } from "./program.js";

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 3;
  else process.exitCode = (await import("./failure.js")).reportFailure(error);
}
