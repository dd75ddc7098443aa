// The redactor's false alarms on real source, and its time on hostile lines. Needs `pnpm build`.
// Usage: node bench/redactor.mjs [--list] [folder...]   (default: the packages that this checkout installed)
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findSecrets } from "../packages/redactor/dist/index.js";
import { root } from "./tools.mjs";

const list = process.argv.includes("--list");
const given = process.argv.slice(2).filter((argument) => argument !== "--list");

function cpuSeconds(work) {
  const before = process.cpuUsage();
  work();
  return process.cpuUsage(before).user / 1e6;
}

console.log("Every hit counts as a false alarm here, though some are real passwords and keys in examples.");
for (const folder of given.length > 0 ? given : [join(root, "node_modules/.pnpm")]) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(
      (entry) =>
        entry.isFile() && /(?<!\.min)\.(?:[cm]?[jt]s|py|go|rs|sh|md|ya?ml|toml|json)$/.test(entry.name),
    )
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => statSync(file).size < 1e6);
  const hits = { sure: 0, placeholder: 0, guess: 0 };
  let [lines, bytes, seconds] = [0, 0, 0];
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    lines += text.split("\n").length;
    bytes += text.length;
    seconds += cpuSeconds(() => {
      for (const { certainty, label, start, end } of findSecrets(text)) {
        hits[certainty]++;
        if (list)
          console.log(
            certainty,
            label,
            JSON.stringify(
              `${text.slice(Math.max(0, start - 24), start)}«${text.slice(start, end).slice(0, 40)}»`,
            ),
          );
      }
    });
  }
  const rate = (((hits.sure + hits.placeholder + hits.guess) / lines) * 1e5).toFixed(1);
  console.log(
    `${folder}: ${files.length} files, ${lines} lines; ${JSON.stringify(hits)}; ${rate} in 100,000 lines; ${Math.round(bytes / 1e6 / seconds)} MB/s`,
  );
}

const hostile = [
  ...[
    "a",
    " ",
    "\\",
    '"',
    "A1b",
    "-eyJ",
    "eyJaaaaaaaaa.",
    "xghp_",
    "sk-",
    "://",
    "://a:",
    "://a:b",
    "@",
    "\\u003d",
    "\\/",
  ],
  ...[
    "key",
    "token=",
    'token="',
    "password=a.",
    'password="\\"',
    "password: {",
    "secret=${",
    "token ",
    "key\n",
    "Bearer ",
  ],
  ...[
    "authorization:",
    "cookie: a=",
    "curl ",
    "curl -u ",
    "mysql ",
    "mysql -p'",
    "sshpass ",
    "PASSWORD '",
    "token is ",
  ],
  ...[
    "-----BEGIN PRIVATE KEY-----",
    "-----END PRIVATE KEY-----",
    `${"a1B2".repeat(4)}!-----END PRIVATE KEY-----`,
    "Private-Lines: 1",
  ],
].map((unit) => ["", unit]);
for (const start of [
  "password=",
  "Bearer ",
  "authorization: ",
  "cookie: a=",
  "mysql -p",
  "token is ",
  "ghp_",
  "-----BEGIN PRIVATE KEY-----",
]) {
  for (const unit of ["a", "aB", "a!", "{", "A_"]) hostile.push([start, unit]);
}

const times = hostile.map(([start, unit]) => {
  const [short, long] = [1e5, 1e6].map((size) =>
    cpuSeconds(() => findSecrets(start + unit.repeat(size / unit.length))),
  );
  return { line: `${JSON.stringify(start)} + ${JSON.stringify(unit)}…`, short, long };
});
console.log(`\nThe slowest of ${hostile.length} hostile lines, in seconds of CPU at 0.1 MB and at 1 MB:`);
for (const { line, short, long } of times.sort((a, b) => b.long - a.long).slice(0, 8)) {
  console.log(`${short.toFixed(3)}  ${long.toFixed(3)}  ${line}`);
}
