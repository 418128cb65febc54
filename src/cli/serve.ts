import { once } from "node:events";
import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream";
import { reasonOf, withFile } from "../node/files.js";
import { WEB } from "./site.js";

const HOST = "127.0.0.1";
const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".pdf": "application/pdf",
};

/** A file in `dir` comes before one of ours with the same name. */
export async function serve(dir: string | undefined, port: number): Promise<void> {
  if (dir !== undefined) withFile(dir, () => readdirSync(dir));
  const roots = (dir === undefined ? [WEB] : [dir, WEB]).map((root) => realpathSync(root));
  const server = createServer((request, response) => respond(roots, request, response));
  await once(server.listen(port, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "EADDRINUSE" ? "is already in use" : `is closed: ${reasonOf(error)}`;
    throw new Error(`port ${port} ${cause}; choose another with --port or PORT`);
  });
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  console.log(`Sample Run is at ${url} (Ctrl+C stops it)`);
}

function respond(roots: string[], request: IncomingMessage, response: ServerResponse): void {
  const refuse = (status: number, reason: string): void => {
    response.writeHead(status, { "content-type": "text/plain" }).end(`${reason}\n`);
  };
  // Another site could point a name of its own at this address, and then read the folder.
  if (!/^(?:127\.0\.0\.1|(?:[\w.-]+\.)?localhost)(?::\d+)?$/i.test(request.headers.host ?? "")) {
    refuse(403, `Open this server as ${HOST} or localhost.`);
    return;
  }
  const [path = "/", query] = (request.url ?? "/").split(/(?=\?)/, 2);
  const wanted = path.endsWith("/") ? `${path}index.html` : path;
  const file = roots.map((root) => find(root, wanted)).find(Boolean);
  if (!file) refuse(404, "Not found.");
  else if (statSync(file).isDirectory()) {
    response.writeHead(302, { location: `./${wanted.split("/").at(-1)}/${query ?? ""}` }).end();
  } else {
    response.writeHead(200, {
      "content-type": TYPES[extname(file).toLowerCase()] ?? "text/plain; charset=utf-8",
      "content-length": statSync(file).size,
      "cache-control": "no-cache",
    });
    pipeline(createReadStream(file), response, () => {});
  }
}

/** The real path, unless it is hidden or leads out of the root, as by .. or a link. */
function find(root: string, encodedPath: string): string | undefined {
  try {
    const path = decodeURIComponent(encodedPath);
    const file = realpathSync(join(root, path));
    const isInside = file.startsWith(root.endsWith(sep) ? root : root + sep);
    return isInside && !/[\\/]\./.test(path) ? file : undefined;
  } catch {
    return undefined;
  }
}
