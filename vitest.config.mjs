import { BUNDLED, bundled } from "./scripts/bundled.mjs";

const exclude = process.env.ALL_TOOLS ? [] : ["**/*.slow.test.ts"];

const asScript = {
  name: "bundled",
  enforce: "pre",
  load: async (id) =>
    BUNDLED.test(id) ? `export default ${JSON.stringify((await bundled(id)).text)}` : undefined,
};

export default {
  plugins: [asScript],
  test: {
    include: ["{src,released}/**/*.test.ts"],
    exclude,
    testTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    maxWorkers: "100%",
  },
};
