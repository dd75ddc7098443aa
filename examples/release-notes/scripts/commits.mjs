import { existsSync, readFileSync } from "node:fs";

const conventional = /^(\w+)(?:\([^)]*\))?(!)?: (.+)$/;

export function readCommits(path) {
  if (!existsSync(path)) {
    console.error(`${path} does not exist.`);
    process.exit(1);
  }
  const lines = readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);
  return lines.map((line) => {
    const [hash, ...words] = line.split(" ");
    const [, type, breaking, subject = words.join(" ")] = conventional.exec(words.join(" ")) ?? [];
    return { hash, type, breaking: Boolean(breaking), subject };
  });
}
