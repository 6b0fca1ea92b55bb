import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const pageFolder = new URL("../../../dist/page/", import.meta.url);
const subPath = "/course/tools/";

const types = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * A static host with the built page under a sub-path. `files` holds more to serve beside it: a name's value is its
 * content, or a function that takes the response.
 */
export async function servePage() {
  const files = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(subPath.length) || "index.html";
    const read = () => files.get(name) ?? readFile(new URL(`./${name}`, pageFolder)).catch(() => undefined);
    const content = pathname.startsWith(subPath) ? await read() : undefined;
    if (typeof content === "function") return content(response);
    response.writeHead(content === undefined ? 404 : 200, {
      "content-type": types[extname(name)] ?? "application/octet-stream",
      "access-control-allow-origin": "*",
    });
    response.end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${subPath}`,
    files,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
