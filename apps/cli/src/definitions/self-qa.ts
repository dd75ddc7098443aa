import type { Command } from "commander";

export function defineSelfQa(_program: Command): void {}
