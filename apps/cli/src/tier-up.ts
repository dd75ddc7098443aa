import { setFlagsFromString } from "node:v8";

const worthwhileFrom = 50;

/** The program starts with WebAssembly's optimizer off. Over many skills' scripts, it pays for itself. */
export function tierUpFor(skills: number): void {
  if (skills < worthwhileFrom) return;
  for (const flag of ["--no-liftoff-only", "--wasm-tier-up", "--wasm-dynamic-tiering"])
    setFlagsFromString(flag);
}
