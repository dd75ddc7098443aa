// Files of results: one JSON object a line, each with the version of its format.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const toLine = (version, row) => `${JSON.stringify({ version, ...row })}\n`;

export function readRows(file, version) {
  if (!existsSync(file)) return [];
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  const rows = lines.map((line) => JSON.parse(line));
  const other = rows.find((row) => row.version !== version);
  if (other)
    throw new Error(`${file} has a row of version ${other.version}, and this script reads ${version}.`);
  return rows;
}

export function writeRows(file, version, rows) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, rows.map((row) => toLine(version, row)).join(""));
}

export function appendRow(file, version, row) {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, toLine(version, row));
}
