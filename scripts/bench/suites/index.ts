import { execFile } from "node:child_process"
import { appendFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import type { Connection } from "../../../test/support/client.ts"
import { folderWith } from "../../../test/support/files.ts"
import { interleaved, medianTime, peakMemory, type Row, type Suite, time } from "../harness.ts"
import { firstAnswer, plainPass, start, type Subject, subjectAt } from "../whereUsed.ts"

const startRows = async (subject: Subject): Promise<Array<Row>> => {
  const peaks: Array<number> = []
  let cache = ""
  const own = subject.project.items.find(
    ({ businessUnit, metadataType }) =>
      businessUnit === subject.project.businessUnits[0] && metadataType === "dataExtension",
  )
  const askInOne = (server: Connection) =>
    server.call("trace_mcdev_dependencies", { item: own?.key, businessUnit: own?.businessUnit, direction: "used-by" })
  const { pass, cold, cached, coldInOne, cachedInOne } = await interleaved(5, {
    pass: () => plainPass(subject),
    cold: async () => {
      const { ms, megabytes } = await firstAnswer(subject, (cache = folderWith()))
      peaks.push(megabytes)
      return ms
    },
    cached: async () => (await firstAnswer(subject, cache)).ms,
    coldInOne: async () => (await firstAnswer(subject, folderWith(), askInOne)).ms,
    cachedInOne: async () => (await firstAnswer(subject, cache, askInOne)).ms,
  })
  const baseline = { name: "Node reads every file and parses the JSON", value: pass }
  return [
    {
      what: `First where-used answer for a shared table, ${subject.project.files} files`,
      ours: cold,
      baseline,
      atMost: process.versions.node.startsWith("20.") ? 2 : 1.75,
    },
    { what: "The same after a restart, from the cache", ours: cached, baseline, atMost: 0.75 },
    { what: "First answer for a table of the largest business unit", ours: coldInOne, baseline, atMost: 2 },
    { what: "The same after a restart, from the cache", ours: cachedInOne, baseline, atMost: 0.75 },
    { what: "Peak memory", ours: Math.max(...peaks), unit: "MB", atMost: 400 },
  ]
}

const warmRows = async (subject: Subject): Promise<Array<Row>> => {
  const { project, edge, whereUsed } = subject
  const server = await start(subject, folderWith())
  const call = (tool: string, input: object) => () => time(() => server.call(tool, input))

  let isBuilt = false
  const build = whereUsed(server).finally(() => (isBuilt = true))
  const pings: Array<number> = []
  while (!isBuilt) pings.push(await time(() => server.client.ping()))
  let { total } = await build

  const email = project.items.find(({ companions }) => companions.length > 10)
  const one = { businessUnit: email?.businessUnit, metadataType: "asset", externalKey: email?.key }
  const { rg, ...ours } = await interleaved(15, {
    rg: () => time(() => promisify(execFile)("rg", ["-l", "--fixed-strings", edge.to.name, project.root])),
    whereUsed: () => time(() => whereUsed(server)),
    afterEdit: async () => {
      appendFileSync(join(project.root, edge.path), `\nUNION SELECT 1 FROM ENT.[${edge.to.name}]`)
      const before = total
      const ms = await time(async () => ({ total } = await whereUsed(server)))
      if (total !== before + 1) throw new Error("The answer missed an edit.")
      return ms
    },
    resolve: call("resolve_mcdev_project_artifact", one),
    read: call("read_mcdev_artifact_source", { ...one, sourceRole: "html" }),
    inventory: call("inventory_mcdev_project_artifacts", { cursor: "20000" }),
    names: call("search_mcdev_project", { query: edge.to.name.slice(1) }),
  })
  // Each search is for another text, so that none gains from the one before.
  const literals = project.items.filter(({ metadataType }) => metadataType === "dataExtension").map(({ name }) => name)
  const content = await medianTime(5, () =>
    server.call("search_mcdev_project", { query: literals.pop(), in: "content" }),
  )
  await server.close()

  const baseline = { name: "rg -l", value: rg }
  return [
    { what: "Slowest ping while the index builds", ours: Math.max(...pings) },
    { what: "Where-used, once indexed", ours: ours.whereUsed, baseline, atMost: 0.05 },
    { what: "Where-used, straight after an edit", ours: ours.afterEdit, baseline },
    { what: "Resolve an email", ours: ours.resolve, atMost: 10 },
    { what: "Inventory page", ours: ours.inventory, atMost: 10 },
    { what: "Read an email's HTML", ours: ours.read, baseline, atMost: 0.5 },
    { what: "Name search", ours: ours.names, baseline, atMost: 4 },
    { what: "Content search", ours: content, baseline, atMost: 4 },
  ]
}

/** A file system of an unknown kind is not watched, just as none is on Windows and macOS. */
const WITHOUT_WATCHES = "--import=data:text/javascript,process.getBuiltinModule('fs').statfsSync=()=>({type:0})"

const unwatchedRows = async (subject: Subject): Promise<Array<Row>> => {
  const { project, edge, whereUsed } = subject
  const server = await start(subject, folderWith(), { NODE_OPTIONS: WITHOUT_WATCHES })
  await whereUsed(server)
  const email = project.items.find(({ companions }) => companions.length > 10)
  const one = { businessUnit: email?.businessUnit, metadataType: "asset", externalKey: email?.key }
  const { rg, ...ours } = await interleaved(9, {
    rg: () => time(() => promisify(execFile)("rg", ["-l", "--fixed-strings", edge.to.name, project.root])),
    whereUsed: () => time(() => whereUsed(server)),
    resolve: () => time(() => server.call("resolve_mcdev_project_artifact", one)),
    read: () => time(() => server.call("read_mcdev_artifact_source", { ...one, sourceRole: "html" })),
  })
  const megabytes = peakMemory(server.pid)
  await server.close()
  const baseline = { name: "rg -l", value: rg }
  return [
    { what: "Without watches, as on Windows and macOS: where-used, once indexed", ours: ours.whereUsed, baseline },
    { what: "Without watches: resolve an email", ours: ours.resolve, baseline },
    { what: "Without watches: read an email's HTML", ours: ours.read, baseline },
    { what: "Without watches: peak memory", ours: megabytes, unit: "MB", atMost: 400 },
  ]
}

export const suite: Suite = async () => {
  const subject = subjectAt(1)
  const rows = [...(await startRows(subject)), ...(await warmRows(subject)), ...(await unwatchedRows(subject))]
  rmSync(subject.project.root, { recursive: true })
  return rows
}
