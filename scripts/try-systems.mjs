// Runs try-systems-jobs.mjs on other versions of Node, and under Wine with Node and Python for Windows.
// Build first. To pick some: node scripts/try-systems.mjs wine node-22

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sample-run/systems");
const JOBS = "try-systems-jobs.mjs";
const PACKAGE = ["package.json", "dist", "examples", "include", "licenses"];
const PEERS = ["pyodide", "@yowasp/clang", "@lydell/node-pty"];
/** Several times what the slowest system takes. */
const TIMEOUT_MS = 600_000;

const SYSTEMS = {
  "node-20": { packages: ["nodejs=20"] },
  "node-22": { packages: ["nodejs=22"] },
  "node-newest": { packages: ["nodejs"] },
  wine: { packages: ["--platform", "win-64", "nodejs=22", "python=3.12"], needs: ["wine"] },
};

const has = (command) => !spawnSync(command, ["--version"]).error;

/** Gives all that the command printed. */
async function run(command, args, options) {
  const child = spawn(command, args, { timeout: TIMEOUT_MS, ...options });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => (output += text));
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${output}`);
  return output;
}

/** The folder that holds these packages of conda-forge. Delete it to get newer ones. */
async function install(name, packages) {
  const folder = join(CACHE, name);
  if (!fs.existsSync(join(folder, "installed"))) {
    fs.rmSync(folder, { recursive: true, force: true });
    await run("micromamba", ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", ...packages]);
    fs.writeFileSync(join(folder, "installed"), "");
  }
  return folder;
}

/** A user's folder, with the package installed in it. */
function userFolder(parent) {
  const folder = fs.mkdtempSync(join(parent, "cours d'été "));
  const modules = join(folder, "node_modules");
  for (const path of PACKAGE)
    fs.cpSync(path, join(modules, "sample-run", path), { recursive: true });
  for (const peer of PEERS) {
    fs.mkdirSync(join(modules, peer, ".."), { recursive: true });
    fs.symlinkSync(resolve("node_modules", peer), join(modules, peer));
  }
  fs.copyFileSync(join("scripts", JOBS), join(folder, JOBS));
  return folder;
}

async function onLinux(bin) {
  const cwd = userFolder(tmpdir());
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  return run(join(bin, "node"), [JOBS], { cwd, env }).finally(() =>
    fs.rmSync(cwd, { recursive: true }),
  );
}

async function onWine(programs) {
  const env = {
    ...process.env,
    WINEPREFIX: join(CACHE, "wine-prefix"),
    WINEPATH: "C:\\programs",
    WINEDEBUG: "-all",
    // Wine reads the names of files by the locale.
    LC_ALL: "C.UTF-8",
    NODE_SKIP_PLATFORM_CHECK: "1",
  };
  const drive = join(env.WINEPREFIX, "drive_c");
  if (!fs.existsSync(join(drive, "programs"))) {
    await run("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore" });
    fs.symlinkSync(programs, join(drive, "programs"));
    // Windows has a python.exe, and a course for Linux asks for python3.
    fs.copyFileSync(join(programs, "python.exe"), join(programs, "python3.exe"));
  }
  // On drive C, since drive Z shows /proc. Windows's Node cannot use Linux's pipes, so it gets a file.
  const cwd = userFolder(drive);
  const log = join(cwd, "log");
  const stdio = ["ignore", ...Array(2).fill(fs.openSync(log, "w"))];
  try {
    await run("wine", ["C:\\programs\\node.exe", JOBS], { cwd, env, stdio });
    return fs.readFileSync(log, "utf8");
  } catch (error) {
    throw new Error(error.message + fs.readFileSync(log, "utf8"));
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

async function trySystem(name) {
  const { packages, needs = [] } = SYSTEMS[name];
  if (process.platform === "linux" && name === `node-${parseInt(process.versions.node, 10)}`)
    return onLinux(join(process.execPath, ".."));
  const lacking = ["micromamba", ...needs].filter((command) => !has(command));
  if (process.platform !== "linux") lacking.push("Linux");
  if (name === "wine" && process.arch !== "x64") lacking.push("an x64 processor");
  if (lacking[0]) return `left out, for want of ${lacking.join(" and ")}\n`;
  const folder = await install(name, packages);
  return name === "wine" ? onWine(folder) : onLinux(join(folder, "bin"));
}

// Two at a time, the slowest first.
const queue = (process.argv[2] ? process.argv.slice(2) : Object.keys(SYSTEMS).reverse()).values();
async function work() {
  for (const name of queue) {
    const output = await trySystem(name).catch((error) => {
      process.exitCode = 1;
      return `FAILED: ${error.message}`;
    });
    console.log(`${name}: ${output}`);
  }
}
await Promise.all([work(), work()]);
