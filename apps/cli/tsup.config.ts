import { copyFileSync, cpSync, mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { defineConfig, type Options } from "tsup";

// Everything is bundled: Node starts far sooner from a few files than from hundreds.
const shared: Options = {
  format: "esm",
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  target: "node20",
  silent: true,
  minify: true,
  esbuildOptions(options) {
    options.conditions = ["@skills-coach/source"];
  },
};

const keepCommandsApart: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "keep-commands-apart",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/commands\// }, ({ path }) => ({ path: path.slice(1), external: true }));
  },
};

/** BullMQ is 1.3 MB, and a dozen commands could reach it, so they all load one copy. */
const shareTheQueue: typeof keepCommandsApart = {
  name: "share-the-queue",
  setup(build) {
    build.onResolve({ filter: /^@skills-coach\/queue$/ }, () => ({
      path: "./queue.js",
      external: true,
      sideEffects: false,
    }));
  },
};

/** The package that holds the grammars is 22 MB, and these are all that the detector loads from it. */
function addParsers() {
  const { resolve } = createRequire(
    new URL("../../packages/capability-detector/package.json", import.meta.url),
  );
  const grammars = ["bash", "javascript", "python", "tsx", "typescript"];
  mkdirSync("dist/wasm", { recursive: true });
  for (const name of ["web-tree-sitter", ...grammars.map((grammar) => `tree-sitter-${grammar}`)]) {
    const file = resolve(`#wasm/${name}.wasm`);
    copyFileSync(file, `dist/wasm/${basename(file)}`);
  }
}

async function addAssets() {
  addParsers();
  cpSync("../../plugin/skills", "dist/skills", { recursive: true });
}

export default defineConfig([
  { ...shared, entry: ["src/main.ts"], esbuildPlugins: [keepCommandsApart], onSuccess: addAssets },
  { ...shared, entry: { queue: "../../packages/queue/src/index.ts" }, outDir: "dist/commands" },
  // Commands that are built together load each other's code, so each is built alone.
  ...readdirSync("src/commands").map(
    (file): Options => ({
      ...shared,
      entry: [`src/commands/${file}`],
      outDir: "dist/commands",
      esbuildPlugins: [shareTheQueue],
    }),
  ),
]);
