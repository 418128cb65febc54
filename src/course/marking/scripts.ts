// The two scripts that Gradescope runs, as root: setup.sh once, and run_autograder for each submission.

/** Debian's and Ubuntu's package for a command that a course file may name. */
export const PACKAGES: Readonly<Record<string, string>> = {
  java: "default-jdk-headless",
  javac: "default-jdk-headless",
  gcc: "build-essential",
  "g++": "build-essential",
  make: "build-essential",
  python3: "python3",
  ruby: "ruby",
};

/** Outside /autograder, since the student's user must read it, and nothing in there. */
const HOME = `home="\${SAMPLE_RUN_HOME:-/opt/sample-run}"`;

export function setupScript(commands: readonly string[]): string {
  const installs = commands.map(
    (name) => `command -v ${name} >/dev/null || apt_install ${PACKAGES[name]}\n`,
  );
  return `#!/usr/bin/env bash
# Installs Node and Sample Run. Add whatever else your assignment needs at the end.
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
${installs.join("")}`;
}

export function runScript(): string {
  return `#!/usr/bin/env bash
# Checks /autograder/submission. Its code runs as the user nobody, who can open neither source nor results.
set -euo pipefail
top="$(cd "$(dirname "$0")" && pwd)"
${HOME}
export PATH="$home/bin:$PATH"

mkdir -p "$top/results"
chmod go= "$top/source" "$top/results"
echo '{"score": 0, "output": "The autograder failed. Please tell the course staff."}' > "$top/results/results.json"
# A failed test makes the exit code 1, and is a result like any other.
node "$home/node_modules/sample-run/dist/cli.js" check --scheme "$top/source/scheme.json" --submission "$top/submission" \\
  --user nobody --reporter gradescope > "$top/results/draft.json" || test -s "$top/results/draft.json"
mv "$top/results/draft.json" "$top/results/results.json"
`;
}
