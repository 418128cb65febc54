// The two scripts that Gradescope runs, as root: setup.sh once, and run_autograder for each submission.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { builderOf, LANGUAGES } from "../../languages/table.js";
import { contentOf } from "../../node/files.js";
import { toolsOf } from "../../node/native/real-program.js";
import { commandTools } from "./command-tools.js";
import type { MarkScheme } from "./scheme.js";

/** Ubuntu 22.04 has gcc 11, which cannot give unset variables a pattern. */
const gcc =
  (): string => `command -v g++ >/dev/null && command -v make >/dev/null || apt_install build-essential
if [ "$(gcc -dumpversion | cut -d. -f1)" -lt 12 ]; then
  apt_install g++-12
  ln -sf /usr/bin/gcc-12 "$home/bin/gcc"
  ln -sf /usr/bin/g++-12 "$home/bin/g++"
fi`;

/** The version that this machine has, and so the course was built with. Ubuntu 22.04's own is 11. */
function java(): string {
  const { stdout, stderr } = spawnSync("javac", ["-version"], { encoding: "utf8" });
  const version = /javac (?:1\.)?(\d+)/.exec(`${stdout}${stderr}`)?.[1] ?? "17";
  return `if ! javac -version 2>&1 | grep -Eq '^javac (1\\.)?${version}\\b'; then
  apt_install openjdk-${version}-jdk-headless
  ln -sf /usr/lib/jvm/java-${version}-openjdk-*/bin/java{,c} "$home/bin/"
fi`;
}

/** A Node program is bundled, with the packages that the course has under `dependencies`. */
function nodePackages(root: string): string {
  const manifest = contentOf(join(root, "package.json"));
  const own = Object.entries(manifest ? (JSON.parse(String(manifest)).dependencies ?? {}) : {});
  const packages = [["esbuild", "latest"], ...own.filter(([name]) => name !== "sample-run")];
  const words = packages.map((each) => `'${each.join("@").replaceAll("'", "")}'`);
  return `command -v npm >/dev/null || apt_install npm
npm install --prefix "$home/packages" --ignore-scripts ${words.join(" ")}
cp -R "$home/packages/node_modules/." "$home/node_modules/"`;
}

/** The lines of setup.sh that bring each command. */
const INSTALLS: Readonly<Record<string, () => string>> = {
  ...Object.fromEntries(["gcc", "g++", "cc", "make", "nm", "addr2line"].map((name) => [name, gcc])),
  java,
  javac: java,
  python3: () => "[ -x /usr/bin/python3 ] || apt_install python3",
  ruby: () => "command -v ruby >/dev/null || apt_install ruby",
};
/** Commands that Gradescope's image has, or setup.sh brings in any case. */
const PRESENT = /^(?:node|sh|bash)$/;

/** The lines that install the scheme's tools, and the tools that no line is known for. */
export async function toolsToInstall(
  scheme: MarkScheme,
  root: string,
): Promise<{ known: string[]; unknown: string[] }> {
  const language = LANGUAGES.find(({ id }) => id === scheme.language);
  const tools = scheme.commands
    ? commandTools(scheme.commands)
    : language && (await toolsOf(language));
  const commands = [...new Set(tools?.commandsFor(scheme.names.filter(builderOf)))];
  const isKnown = (name: string): boolean => Object.hasOwn(INSTALLS, name);
  const installs = new Set(commands.filter(isKnown).map((name) => INSTALLS[name]));
  return {
    known: [
      ...[...installs].map((lines) => lines?.() ?? ""),
      ...(scheme.language === "javascript" ? [nodePackages(root)] : []),
    ],
    unknown: commands.filter((name) => !isKnown(name) && !PRESENT.test(name)),
  };
}

/** Outside /autograder, since the student's user must read it, and nothing in there. */
const HOME = `home="\${SAMPLE_RUN_HOME:-/opt/sample-run}"`;

export function setupScript(installs: readonly string[]): string {
  return `#!/usr/bin/env bash
# Installs Node, Sample Run and the tools. Add whatever else your assignment needs at the end.
# Choose an image of Ubuntu 22.04 or later: Node 22 does not run on 18.04, and 20.04 has no gcc 12.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
${HOME}
apt_install() { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"; }

mkdir -p "$home/bin"
cp -R "$here/node_modules" "$home/"
if node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)' 2>/dev/null; then
  cp -f "$(node -p process.execPath)" "$home/bin/node"
else
  command -v curl >/dev/null || apt_install curl ca-certificates
  from="\${NODE_RELEASE:-https://nodejs.org/dist/latest-v22.x}"
  arch="$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"
  sum="$(curl -fsSL "$from/SHASUMS256.txt" | grep "linux-$arch.tar.gz$")"
  archive="\${sum##* }"
  cd "$home"
  curl -fsSLO "$from/$archive"
  echo "$sum" | sha256sum -c -
  tar -xzf "$archive" --no-same-owner --strip-components=1 "\${archive%.tar.gz}/bin/node"
  rm "$archive"
fi
chmod -R u=rwX,go=rX "$home"
chmod -R go= "$here"
# Where the container allows it, this also takes the network from a submission.
command -v bwrap >/dev/null || apt_install bubblewrap || true
${installs.join("\n")}
`;
}

export function runScript(): string {
  return `#!/usr/bin/env bash
# Checks /autograder/submission. Its code runs as the user nobody, who can open neither source nor results.
set -euo pipefail
top="$(cd "$(dirname "$0")" && pwd)"
${HOME}
export PATH="$home/bin:$PATH" LANG=C.UTF-8
# Gradescope stops an autograder after 10 minutes. If you raise that, raise this too.
seconds="\${SAMPLE_RUN_SECONDS:-540}"

cd "$home"
mkdir -p "$top/results"
chmod go= "$top/source" "$top/results"
echo '{"score": 0, "output": "The autograder failed. Please tell the course staff."}' > "$top/results/results.json"
node "$home/node_modules/sample-run/dist/cli.js" autograde --user nobody --seconds "$seconds" \\
  "$top/source/scheme.json" "$top/submission" "$top/results/results.json"
`;
}
