import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { defineConfig, type OutputBundle } from "rolldown";

const detector = createRequire(new URL("../../packages/capability-detector/package.json", import.meta.url));
const skillFiles = createRequire(new URL("../../packages/skill-files/package.json", import.meta.url));

/** The package that holds the grammars is 22 MB, and these are all that the detector loads from it. */
function addParsers() {
  const grammars = ["bash", "javascript", "python", "tsx", "typescript"];
  mkdirSync("dist/wasm");
  for (const name of ["web-tree-sitter", ...grammars.map((grammar) => `tree-sitter-${grammar}`)]) {
    copyFileSync(detector.resolve(`#wasm/${name}.wasm`), `dist/wasm/${name}.wasm`);
  }
}

/** The bundle copies other people's code, so it carries their licences. */
function addLicences(bundle: OutputBundle) {
  const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
  const grammars = dirname(dirname(detector.resolve("#wasm/tree-sitter-bash.wasm")));
  const folders = modules.flatMap((id) => /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []);
  const notices = [...new Set([grammars, ...folders])].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`# ${name} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
      "\n\n",
    );
  });
  writeFileSync("dist/THIRD_PARTY_LICENSES.txt", notices.join("\n\n"));
}

function addAssets(_options: unknown, bundle: OutputBundle) {
  addParsers();
  addLicences(bundle);
  cpSync("../../plugin/skills", "dist/skills", { recursive: true });
  writeFileSync("dist/help.txt", execFileSync(process.execPath, ["dist/main.cjs", "help"]));
}

// Everything is bundled, in chunks that a command loads only if it needs them. They are CommonJS because Node
// then starts without its module loader.
export default defineConfig({
  // skill-files asks for the YAML library by name at run time, and only for frontmatter that needs it.
  input: {
    main: "src/main.ts",
    yaml: skillFiles.resolve("yaml"),
    "check-thread": "../../packages/workflows/src/check/thread-main.ts",
  },
  platform: "node",
  resolve: { conditionNames: ["@skills-coach/source", "node", "default"] },
  transform: { target: "node26" },
  output: {
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
    cleanDir: true,
    strict: true,
    minify: true,
    // publint reads a minified line only up to its first URL, and would take a chunk for an ES module.
    postFooter: "module.exports;",
    dynamicImportInCjs: false,
  },
  // The parser's loader holds an `eval` that our grammars never reach.
  checks: { eval: false, ineffectiveChunkOptimization: false },
  plugins: [{ name: "assets", writeBundle: addAssets }],
});
