import { requireChromium } from "./scripts/browser.mjs";
import { tool } from "./scripts/tools.mjs";

process.env.CHROMIUM_PATH = requireChromium();
const firefox = tool("firefox");
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

const CHROMIUM = { launchOptions: { executablePath: process.env.CHROMIUM_PATH, args: QUIET } };
const FIREFOX = firefox && {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: firefox },
};
const viewport = { width: 360, height: 640 };
/** Without a display, Firefox reports no pointer but the one that it is told of. */
const [FINGER, MOUSE] = [1, 6];
const firefoxWith = (pointer) => ({
  ...FIREFOX,
  launchOptions: {
    executablePath: firefox,
    firefoxUserPrefs: {
      "ui.primaryPointerCapabilities": pointer,
      "ui.allPointerCapabilities": pointer,
      "dom.w3c_touch_events.enabled": Number(pointer === FINGER),
    },
  },
});
/** Each test in e2e/hands runs on all of these. Playwright's own window is 1280 px wide. */
const DEVICES = {
  "chromium-mouse": CHROMIUM,
  "chromium-touch": { ...CHROMIUM, viewport, hasTouch: true, isMobile: true },
  "firefox-mouse": firefox && firefoxWith(MOUSE),
  "firefox-touch": firefox && { ...firefoxWith(FINGER), viewport },
};
const isThorough = !!process.env.ALL_TOOLS;
const testIgnore = ["hands/**", ...(isThorough ? [] : ["*.slow.spec.ts"])];

export default {
  testDir: "e2e",
  testMatch: "*.spec.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 60_000,
  reporter: "dot",
  projects: [
    { name: "chromium", use: CHROMIUM, testIgnore },
    { name: "firefox", use: isThorough && FIREFOX, testIgnore, grep: /@firefox/ },
    ...Object.entries(isThorough ? DEVICES : {}).map(([name, use]) => ({
      name,
      use,
      testDir: "e2e/hands",
    })),
  ].filter(({ use }) => use),
};
