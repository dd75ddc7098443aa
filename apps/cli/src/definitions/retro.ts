import type { Command } from "commander";

export function defineRetro(_program: Command): void {}
