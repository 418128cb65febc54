const exclude = process.env.ALL_TOOLS ? [] : ["**/*.slow.test.ts"];

export default {
  test: {
    include: ["{src,released}/**/*.test.ts"],
    exclude,
    testTimeout: 60_000,
    maxWorkers: "100%",
  },
};
