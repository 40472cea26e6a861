// The binary: it reads the launch settings, then serves MCP or runs one command.
import { constants } from "node:os"
import { PRODUCT } from "../core/base/product.ts"
import { InvalidSetting } from "../core/base/settings.ts"
import type { Host } from "../mcp/Host.ts"
import { prepareCommand } from "./commands.ts"
import { helpText } from "./help.ts"
import { startHost } from "./host.ts"
import { type Launch, resolveLaunch } from "./launch.ts"
import { refuse } from "./refuse.ts"
import { fromCommandLine } from "./sources.ts"

const serve = async (host: Host, { http }: Launch): Promise<number> => {
  if (http !== undefined) {
    const url = await (await import("../mcp/http/serve.ts")).serveOverHttp(host, http)
    process.stderr.write(`${PRODUCT.name} listens on ${url}
`)
    return new Promise(() => {})
  }
  await (await import("../mcp/stdio.ts")).serveOverStdio(host)
  return 0
}

const signalled = (): Promise<number> =>
  new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) {
      process.on(signal, () => resolve(128 + constants.signals[signal]))
    }
  })

const run = async (): Promise<number> => {
  const { source, asksFor, ...given } = fromCommandLine(process.argv.slice(2))
  if (asksFor !== undefined) {
    process.stdout.write(`${asksFor === "help" ? helpText() : PRODUCT.version}\n`)
    return 0
  }
  const command = prepareCommand(given) ?? serve
  const launch = await resolveLaunch(source, process.env)
  const host = await startHost(launch)
  // However the command ends, child processes are ended and files restored before the process does.
  return Promise.race([signalled(), command(host, launch)]).finally(host.stop)
}

const refuseLaunch = (error: unknown): number => {
  if (!(error instanceof InvalidSetting)) throw error
  return refuse(error)
}

/** The binary. It exits by itself, once stdout is drained, because a transport or a plugin may hold handles open. */
export const main = async (): Promise<void> => {
  const code = await run().catch(refuseLaunch)
  process.stdout.on("error", () => {}).write("", () => process.exit(code))
}
