import { execFile } from "node:child_process"
import { join } from "node:path"
import { promisify } from "node:util"
import { type Connection, connect } from "../../test/support/client.ts"
import { folderWith } from "../../test/support/files.ts"
import { generateProject } from "../../test/support/generator/index.ts"
import type { Edge, GeneratedProject } from "../../test/support/generator/model.ts"
import { peakMemory, time } from "./harness.ts"

const run = promisify(execFile)

/** Times itself, so that Node's start is left out, as it is for the server. */
const PLAIN_PASS = `
const fs = require("node:fs")
const start = performance.now()
const walk = (folder) => {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = folder + "/" + entry.name
    if (entry.isDirectory()) walk(path)
    else if (path.endsWith(".json")) JSON.parse(fs.readFileSync(path, "utf8"))
    else fs.readFileSync(path)
  }
}
walk(process.argv[1])
console.log(performance.now() - start)`

export interface Subject {
  readonly project: GeneratedProject
  /** A query's read of a shared data extension: its users can be in any business unit. */
  readonly edge: Edge
  readonly whereUsed: (server: Connection) => Promise<{ total: number }>
}

export const subjectAt = (scale: number, folder = folderWith()): Subject => {
  const project = generateProject(folder, { scale, seed: 7, habits: true })
  const edge = project.edges.find(({ to, path }) => to.businessUnit === "_ParentBU_" && path.endsWith(".sql")) as Edge
  const input = { item: edge.to.name, businessUnit: "_ParentBU_", direction: "used-by" }
  return { project, edge, whereUsed: (server) => server.call("trace_mcdev_dependencies", input, { timeout: 600_000 }) }
}

export const plainPass = async ({ project }: Pick<Subject, "project">): Promise<number> =>
  Number((await run(process.execPath, ["-e", PLAIN_PASS, join(project.root, "retrieve")])).stdout)

export const start = ({ project }: Subject, cache: string, env: Record<string, string> = {}): Promise<Connection> =>
  connect({ args: ["--project", project.root], env: { MCDEV_MCP_CACHE_DIR: cache, ...env } })

export const firstAnswer = async (
  subject: Subject,
  cache: string,
  ask = subject.whereUsed,
): Promise<{ ms: number; megabytes: number }> => {
  const server = await start(subject, cache)
  const measured = { ms: await time(() => ask(server)), megabytes: peakMemory(server.pid) }
  await server.close()
  return measured
}
