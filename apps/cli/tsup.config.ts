import { defineConfig } from "tsup";

// Everything but the parser's WebAssembly is bundled: Node starts far sooner from a few files than from hundreds.
export default defineConfig({
  entry: ["src/main.ts"],
  format: "esm",
  target: "node20",
  clean: true,
  silent: true,
  minify: true,
  esbuildOptions(options) {
    // From source, each command gets only the modules that it uses.
    options.conditions = ["@skills-coach/source"];
  },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
