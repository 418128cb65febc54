import { once } from "node:events";
import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, extname, join, sep } from "node:path";
import { pipeline } from "node:stream";
import { messageOf, naming } from "../core/text/errors.js";
import { isBuiltIn } from "../languages/load.js";
import { builderOf, builtName, isCode, requireRunner } from "../languages/table.js";
import { buildProgram } from "../node/build.js";
import { readFile, reasonOf, withFile } from "../node/files.js";
import { needsBuilding } from "../node/platform.js";
import { extraFiles } from "./extras.js";
import { WEB } from "./site.js";
import { warn } from "./warn.js";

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

interface ServeOptions {
  port: number;
  program?: string | undefined;
  files?: string | undefined;
}

/** A file in `dir` comes before one of ours with the same name. */
export async function serve(dir: string | undefined, options: ServeOptions): Promise<void> {
  const { port, program, files } = options;
  if (dir !== undefined) withFile(dir, () => readdirSync(dir));
  if (files !== undefined && program === undefined) throw new Error("--files needs --program");
  const roots = (dir === undefined ? [WEB] : [dir, WEB]).map((root) => realpathSync(root));
  const served = program === undefined ? undefined : await servedProgram(program, files);
  const extras = extraFiles();
  const server = createServer((request, response) => {
    respond({ roots, extras, program: served }, request, response).catch((error: unknown) => {
      warn(messageOf(error));
      response.writeHead(500, { "content-type": "text/plain" }).end(`${messageOf(error)}\n`);
    });
  });
  await once(server.listen(port, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "EADDRINUSE" ? "is already in use" : `is closed: ${reasonOf(error)}`;
    throw new Error(`port ${port} ${cause}; choose another with --port or PORT`);
  });
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  console.log(`Sample Run is at ${url} (Ctrl+C stops it)`);
}

interface ServedProgram {
  /** As a URL from the server's root. */
  name: string;
  /** Made anew for each request, so that a reload shows a change to the source. */
  content?(): Promise<Uint8Array>;
  /** The folder of the modules that a source may import. */
  siblings?: string | undefined;
}

async function servedProgram(program: string, files: string | undefined): Promise<ServedProgram> {
  if (isBuiltIn(program)) return { name: program };
  const isBuilt = needsBuilding(program) || (files !== undefined && !!builderOf(program));
  const name = encodeURIComponent(basename(isBuilt ? builtName(program) : program));
  await naming(program, () => requireRunner(name));
  const content = async (): Promise<Uint8Array> =>
    isBuilt ? buildProgram([program], files) : readFile(program);
  await content();
  const siblings = isCode(name) && !isBuilt ? realpathSync(dirname(program)) : undefined;
  return { name, content, siblings };
}

interface Site {
  roots: string[];
  extras: ReadonlyMap<string, string>;
  program: ServedProgram | undefined;
}

async function respond(
  { roots, extras, program }: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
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
  const file =
    roots.map((root) => find(root, wanted)).find(Boolean) ??
    extras.get(wanted.slice(1)) ??
    (program?.siblings &&
      extname(wanted) === extname(program.name) &&
      find(program.siblings, wanted));
  const headers = {
    "content-type": TYPES[extname(wanted).toLowerCase()] ?? "text/plain; charset=utf-8",
    "cache-control": "no-cache",
  };
  if (program && path === "/") {
    response
      .writeHead(302, { location: `embed.html?program=${encodeURIComponent(program.name)}` })
      .end();
  } else if (program?.content && path === `/${program.name}`) {
    const content = await program.content();
    response.writeHead(200, headers).end(content);
  } else if (!file) refuse(404, "Not found.");
  else if (statSync(file).isDirectory()) {
    response.writeHead(302, { location: `./${wanted.split("/").at(-1)}/${query ?? ""}` }).end();
  } else {
    response.writeHead(200, { ...headers, "content-length": statSync(file).size });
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
