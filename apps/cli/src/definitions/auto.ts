import type { Command } from "commander";

export function defineAuto(_program: Command): void {}
