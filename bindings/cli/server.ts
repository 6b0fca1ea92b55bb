import { once } from "node:events";
import { readFileSync, watchFile } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export interface ServedFile {
  name: string;
  read(): Promise<Uint8Array>;
  /** The path to watch, if the bytes can change. */
  path?: string;
}

const pageFolder = fileURLToPath(new URL("page/", import.meta.url));

function indexPage(file: ServedFile | undefined): string {
  const page = readFileSync(`${pageFolder}index.html`, "utf8");
  if (!file) return page;
  const name = file.name.replace(/[^\w.-]/gu, (character) => `&#${character.codePointAt(0)};`);
  return page.replace("</head>", `<meta name="spirv-inspector-file" content="${name}"></head>`);
}

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body);
}

function handler(file: ServedFile | undefined) {
  const page = indexPage(file);
  const assets = sirv(pageFolder, { etag: true, extensions: [] });
  const listeners = new Set<ServerResponse>();
  if (file?.path) {
    // Polling, because compilers replace their output, which ends a watch on the old file.
    watchFile(file.path, { interval: 200 }, ({ size }) => {
      if (size > 0) for (const listener of listeners) listener.write("data: changed\n\n");
    });
  }
  return async (request: IncomingMessage, response: ServerResponse) => {
    const notFound = () => send(response, 404, "text/plain", "Not found\n");
    // Another site can point its own name at this address; the Host header gives that away.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
      return send(response, 403, "text/plain", "This server answers only to 127.0.0.1 and localhost.\n");
    }
    const [path] = (request.url ?? "").split("?");
    if (path === "/" || path === "/index.html") return send(response, 200, "text/html; charset=utf-8", page);
    if (file && path === "/file") {
      return file.read().then((bytes) => send(response, 200, "application/octet-stream", bytes), notFound);
    }
    if (file && path === "/events") {
      response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" }).flushHeaders();
      listeners.add(response.on("close", () => listeners.delete(response)));
      return;
    }
    assets(request, response, notFound);
  };
}

/** Serves the page, and one file if given, on 127.0.0.1. Gives the page's URL. */
export async function serve(file: ServedFile | undefined, port: number): Promise<string> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  server.on("request", handler(file));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
