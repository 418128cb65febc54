import { once } from "node:events";
import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream";
import { lookup } from "mrmime";
import { messageOf } from "../core/text/errors.js";
import { LANGUAGES } from "../languages/table.js";
import { beforeExit } from "../node/cleanup.js";
import { reasonOf, withFile } from "../node/files.js";
import { findPeer } from "../node/peers.js";
import { siteFiles, WEB } from "../node/site.js";
import { EVENTS_PATH, type Preview } from "../web/preview/state.js";
import { type Subject, servedCourse, servedProgram } from "./served.js";
import { warn } from "./warn.js";

const HOST = "127.0.0.1";

interface ServeOptions {
  port: number;
  program?: string | undefined;
  files?: string | undefined;
  only?: readonly string[] | undefined;
  isForCourse: boolean;
}

interface Site {
  readonly roots: readonly string[];
  /** Compilers and interpreters, by their paths in a site. */
  readonly downloads: ReadonlyMap<string, string>;
  readonly subject: Subject | undefined;
  readonly events: Events;
}

/** Sends each page the latest Preview, and every later one. */
class Events {
  readonly #pages = new Set<ServerResponse>();
  #latest = "";

  send(preview: Preview): void {
    const event = `data: ${JSON.stringify(preview)}\n\n`;
    if (event !== this.#latest) for (const page of this.#pages) page.write(event);
    this.#latest = event;
  }

  add(page: ServerResponse): void {
    page.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
    page.write(`:\n${this.#latest}`);
    this.#pages.add(page.on("close", () => this.#pages.delete(page)));
  }
}

/** A file in `dir` comes before one of ours with the same name. */
export async function serve(dir: string | undefined, options: ServeOptions): Promise<void> {
  const { port, program, files, only, isForCourse } = options;
  if (dir !== undefined) withFile(dir, () => readdirSync(dir));
  if (files !== undefined && program === undefined) throw new Error("--files needs --program");
  const roots = (dir === undefined ? [WEB] : [dir, WEB]).map((root) => realpathSync(root));
  const events = new Events();
  const send = (preview: Preview): void => events.send(preview);
  let subject: Subject | undefined;
  if (isForCourse) subject = await servedCourse(only, send);
  else if (program !== undefined) subject = await servedProgram(program, files, send);
  const languages = LANGUAGES.filter(({ download }) => download && findPeer(download.peer));
  const downloads = siteFiles({ game: true, languages });
  const server = createServer((request, response) => {
    respond({ roots, downloads, subject, events }, request, response).catch((error: unknown) => {
      warn(messageOf(error));
      response.writeHead(500, { "content-type": "text/plain" }).end(`${messageOf(error)}\n`);
    });
  });
  await once(server.listen(port, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "EADDRINUSE" ? "is already in use" : `is closed: ${reasonOf(error)}`;
    throw new Error(`port ${port} ${cause}; choose another with --port or PORT`);
  });
  // Each build listens for signals for a moment, and one that comes just as it stops would be lost.
  if (subject) beforeExit(() => server.close());
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
  console.log(`Sample Run is at ${url} (Ctrl+C stops it)`);
}

async function respond(
  { roots, downloads, subject, events }: Site,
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
  const siblings = subject?.siblings;
  const file =
    roots.map((root) => find(root, wanted)).find(Boolean) ??
    downloads.get(wanted.slice(1)) ??
    (siblings && extname(wanted) === siblings.ending && find(siblings.folder, wanted));
  const headers = {
    "content-type": (lookup(wanted) ?? "text/plain").replace(/^text.*/, "$&; charset=utf-8"),
    "cache-control": "no-cache",
  };
  const content = await subject?.content(path.slice(1), file || undefined);
  if (subject?.home && path === "/") response.writeHead(302, { location: subject.home }).end();
  else if (subject && path === `/${EVENTS_PATH}`) events.add(response);
  else if (content !== undefined) response.writeHead(200, headers).end(content);
  else if (!file) refuse(404, "Not found.");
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
