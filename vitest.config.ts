import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@skills-coach/source", "node"] } },
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/setup.ts"],
    testTimeout: 90_000,
    // The default leaves a core idle, and many of these tests wait on other processes.
    maxWorkers: availableParallelism() + 1,
  },
});
