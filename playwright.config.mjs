import { requireChromium } from "./scripts/browser.mjs";
import { tool } from "./scripts/tools.mjs";

process.env.CHROMIUM_PATH = requireChromium();
const firefox = tool("firefox");
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

export default {
  testDir: "e2e",
  testMatch: "*.spec.ts",
  testIgnore: process.env.ALL_TOOLS ? [] : "*.slow.spec.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 60_000,
  reporter: "dot",
  projects: [
    {
      name: "chromium",
      use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH, args: QUIET } },
    },
    firefox && {
      name: "firefox",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: firefox },
      },
    },
  ].filter(Boolean),
};
