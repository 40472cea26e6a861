import { serveStdio } from "@modelcontextprotocol/server/stdio"
import type { Host } from "./Host.ts"
import { makeServer } from "./server.ts"
import { StdioTransport } from "./StdioTransport.ts"

/** Serves both protocol generations on stdin and stdout, until the connection ends. */
export const serveOverStdio = (host: Host): Promise<void> =>
  new Promise((onEnd) => {
    serveStdio(() => makeServer(host), { transport: new StdioTransport(process.stdin, process.stdout, onEnd) })
  })
