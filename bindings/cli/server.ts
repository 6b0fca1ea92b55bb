import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import type { Failure } from "./failure.ts";
import type { ServedFile } from "./served-files.ts";

const pageFolder = fileURLToPath(new URL("page/", import.meta.url));

function indexPage(files: ServedFile[]): string {
  const tags = files.map(({ name, key }) => {
    const content = name.replace(/[^\w.-]/gu, (character) => `&#${character.codePointAt(0)};`);
    return `<meta name="spirv-inspector-file" content="${content}" data-key="${key}">`;
  });
  return readFileSync(`${pageFolder}index.html`, "utf8").replace("</head>", `${tags.join("")}</head>`);
}

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body);
}

function handler(files: ServedFile[]) {
  const page = indexPage(files);
  const assets = sirv(pageFolder, { etag: true, extensions: [] });
  const listeners = new Set<ServerResponse>();
  for (const { watch, key } of files) {
    watch?.(() => {
      for (const listener of listeners) listener.write(`id: ${key}\ndata: changed\n\n`);
    });
  }
  return async (request: IncomingMessage, response: ServerResponse) => {
    const notFound = () => send(response, 404, "text/plain", "Not found\n");
    // Another site can point its own name at this address; the Host header gives that away.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
      return send(response, 403, "text/plain", "This server answers only to 127.0.0.1 and localhost.\n");
    }
    const [path, query = ""] = (request.url ?? "").split("?");
    const wanted = new URLSearchParams(query).get("key");
    const file = files.find(({ key }) => wanted === null || key === wanted);
    if (path === "/" || path === "/index.html") return send(response, 200, "text/html; charset=utf-8", page);
    if (file && path === "/file") {
      const explain = ({ explanation }: Partial<Failure>) =>
        explanation ? send(response, 422, "text/plain; charset=utf-8", explanation) : notFound();
      return file.read().then((bytes) => send(response, 200, "application/octet-stream", bytes), explain);
    }
    if (file && path === "/events") {
      response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" }).flushHeaders();
      listeners.add(response.on("close", () => listeners.delete(response)));
      return;
    }
    assets(request, response, notFound);
  };
}

/** Serves the page, and the files, on 127.0.0.1. Gives the page's URL. */
export async function serve(files: ServedFile[], port: number): Promise<string> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  server.on("request", handler(files));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
