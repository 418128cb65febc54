// Installs the packages if they are missing, or are not the versions in the lock file.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { devDependencies } = readJson("package.json");
const { packages } = readJson("package-lock.json");

const isInstalled = (name) => {
  const folder = `node_modules/${name}`;
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === packages[folder].version;
};

if (!Object.keys(devDependencies).every(isInstalled)) {
  console.log("Installing the packages…");
  const command = "npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error";
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
