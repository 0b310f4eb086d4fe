import { existsSync, statfsSync } from "node:fs";
import { defineConfig } from "vitest/config";

/** Tests make thousands of commits, each of which would wait for the disk. A container's own may be tiny. */
const MEMORY = "/dev/shm";
const hasRoom = existsSync(MEMORY) && statfsSync(MEMORY).bavail * statfsSync(MEMORY).bsize > 2 ** 30;

/** The slowest, which are left out to keep `npm test` under two minutes. `npm run test:long` runs them, as CI does. */
const LONG = [
  "test/adapters/terminal/process.test.ts",
  "test/bot/{admission,charts,crash,environments,fair-play,forfeits,games,language,locked,outages}.test.ts",
  "test/bot/records/forget-live.test.ts",
  "test/bot/tournament/*.test.ts",
  "test/bot/voting/platforms.test.ts",
  "test/built.test.ts",
  "test/cli/{headless,needs,operating,plugins,worker}.test.ts",
  "test/manual.test.ts",
  "test/published-types.test.ts",
  "test/simulation/*.test.ts",
  "test/sources/prompts.test.ts",
  "test/store/upgrade/{arenas,endurance,processes,programs}.test.ts",
];

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: LONG } },
      { extends: true, test: { name: "long", include: LONG } },
    ],
    env: hasRoom ? { TMPDIR: MEMORY } : {},
    testTimeout: 30_000,
    hookTimeout: 30_000,
    maxWorkers: 2,
    // Loading the chat SDKs afresh for each file would take as long as the tests themselves.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
  },
});
