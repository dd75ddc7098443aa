import type { Command } from "commander";

export function defineChecking(_program: Command): void {}
