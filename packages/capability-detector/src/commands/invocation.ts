import type { ShellWord } from "./split-shell.js";

/** A command taken apart around the script that it runs. */
export interface Invocation {
  /** Variables that are set for it, and the interpreter with its own flags. */
  variables: ShellWord[];
  launcher: string[];
  script: ShellWord;
  /** `python -m package.module`. */
  isModule: boolean;
  arguments: ShellWord[];
}

const interpreter = /^(?:\S*\/)?(python[\d.]*|py|node|tsx|ts-node|bun|deno|bash|sh|zsh)$/;
const wrapper = /^(uv|poetry|pipenv|npx|pnpm|sudo|time|env|timeout|nohup)$/;
const scriptName = /\.(py|sh|bash|[cm]?[jt]s)$/i;

export function readInvocation(all: ShellWord[]): Invocation | undefined {
  const words = /^[$%]$/.test(all[0]?.raw ?? "") ? all.slice(1) : all;
  let at = words.findIndex(({ raw }) => !/^\w+=/.test(raw));
  if (at === -1) return undefined;
  const variables = words.slice(0, at);
  const launcher: string[] = [];
  if (wrapper.test(words[at]?.text ?? "")) {
    // A wrapper installs or elevates, which the sandbox does not allow, so only what it runs is kept.
    const first = words.findIndex(
      ({ text }, index) => index > at && (interpreter.test(text) || scriptName.test(text)),
    );
    const between = words.slice(at + 1, first);
    // As in `npx k6 run load.js`, where the file is another program's input.
    const runsTool = words[at]?.text === "npx" && between.some(({ text }) => !text.startsWith("-"));
    if (
      first === -1 ||
      runsTool ||
      between.some(({ text }) =>
        /^(pytest|ruff|mypy|black|streamlit|install|eslint|prettier|tsc)$/.test(text),
      )
    ) {
      return undefined;
    }
    if (words[at]?.text === "uv" && words[first]?.text.endsWith(".py")) launcher.push("python3");
    at = first;
  }
  const name = interpreter.exec(words[at]?.text ?? "")?.[1];
  if (name) {
    launcher.push(name.startsWith("py") ? "python3" : name);
    for (at++; /^-|^run$/.test(words[at]?.text ?? ""); at++) launcher.push(words[at]?.raw ?? "");
    if (launcher.some((flag) => /^(-[cenp]|--eval|--check|--test)$/.test(flag))) return undefined;
  }
  const script = words[at];
  if (!script) return undefined;
  return { variables, launcher, script, isModule: launcher.at(-1) === "-m", arguments: words.slice(at + 1) };
}
