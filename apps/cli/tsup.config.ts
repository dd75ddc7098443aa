import { readdirSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

// Everything but the parser's WebAssembly is bundled: Node starts far sooner from a few files than from hundreds.
const shared: Options = {
  format: "esm",
  target: "node20",
  silent: true,
  minify: true,
  esbuildOptions(options) {
    options.conditions = ["@skills-coach/source"];
  },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

const keepCommandsApart: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "keep-commands-apart",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/commands\// }, ({ path }) => ({ path: path.slice(1), external: true }));
  },
};

// Commands that are built together load each other's code, so each is built alone.
export default defineConfig([
  { ...shared, entry: ["src/main.ts"], esbuildPlugins: [keepCommandsApart] },
  ...readdirSync("src/commands").map((file) => ({
    ...shared,
    entry: [`src/commands/${file}`],
    outDir: "dist/commands",
  })),
]);
