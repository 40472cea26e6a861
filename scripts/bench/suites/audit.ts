import { execFileSync } from "node:child_process"
import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { connect } from "../../../test/support/client.ts"
import { folderWith } from "../../../test/support/files.ts"
import { generateProject } from "../../../test/support/generator/index.ts"
import type { Item } from "../../../test/support/generator/model.ts"
import { commit, git } from "../../../test/support/git.ts"
import { interleaved, medianTime, memoryNow, peakMemory, type Row, type Suite, time } from "../harness.ts"

/** Long enough for Node to give back the room that it keeps for garbage. */
const REST_MILLISECONDS = 20_000

const RELEASE = { dataExtension: 15, query: 15, automation: 5, asset: 15 }

const inDeployFolder = (path: string): string => path.replace(/^retrieve/, "deploy")

/** Copies items into the deploy folder, each with a new description and without what a build removes. */
const stage = (root: string, items: ReadonlyArray<Item>): void => {
  for (const { path, companions, metadataType } of items) {
    for (const file of [path, ...companions]) cpSync(join(root, file), join(root, inDeployFolder(file)))
    const json = JSON.parse(readFileSync(join(root, path), "utf8")) as object
    const description = { [metadataType === "dataExtension" ? "Description" : "description"]: "Released" }
    const asBuilt = { createdDate: undefined, CreatedDate: undefined, businessUnitAvailability: undefined }
    writeFileSync(join(root, inDeployFolder(path)), JSON.stringify({ ...json, ...asBuilt, ...description }, null, 4))
  }
}

export const suite: Suite = async () => {
  const { root, items, businessUnits } = generateProject(folderWith(), { seed: 11, faults: true, habits: true })
  const [businessUnit] = businessUnits
  const release = Object.entries(RELEASE).flatMap(([type, count]) =>
    items.filter((item) => item.businessUnit === businessUnit && item.metadataType === type).slice(0, count),
  )
  git(root, "init", "--quiet")
  commit(root)
  stage(root, release)

  let cache = folderWith()
  const search = (): unknown => execFileSync("rg", ["-l", "FaultSource", "retrieve"], { cwd: root })
  const start = (): ReturnType<typeof connect> =>
    connect({ args: ["--project", root], env: { MCDEV_MCP_CACHE_DIR: cache } })
  let server = await start()
  const audit = (): Promise<unknown> => server.call("audit_mcdev_project")
  const check = (): Promise<unknown> => server.call("check_mcdev_deployment", { businessUnit })
  try {
    const { first } = await interleaved(5, {
      first: async () => {
        await server.close()
        cache = folderWith()
        server = await start()
        await server.call("trace_mcdev_dependencies", { item: "FaultSource", direction: "used-by" })
        return time(audit)
      },
    })
    const edited = items.filter(({ metadataType, companions }) => /asset|query/.test(metadataType) && companions[0])
    let edits = 0
    const { afterEdit, rg } = await interleaved(11, {
      afterEdit: () => {
        const [file = ""] = edited[(++edits * 397) % edited.length]?.companions ?? []
        appendFileSync(join(root, file), `\n/* Edit ${edits} */\n`)
        return time(audit)
      },
      rg: () => time(search),
    })
    const megabytes = peakMemory(server.pid)
    await setTimeout(REST_MILLISECONDS)
    const atRest = memoryNow(server.pid)
    const { afterRestart } = await interleaved(3, {
      afterRestart: async () => {
        await server.close()
        server = await start()
        return time(audit)
      },
    })
    const baseline = { name: "rg -l", value: rg }
    const rows: Array<Row> = [
      { what: "First audit of 47,600 indexed files", ours: first, baseline, atMost: 8 },
      { what: "Audit them after a restart", ours: afterRestart, baseline, atMost: 3 },
      { what: "Audit them after an edit to one query or email", ours: afterEdit, baseline, atMost: 0.25 },
      { what: "Peak memory with the index and the audits", ours: megabytes, unit: "MB", atMost: 400 },
      { what: "Memory after a pause of 20 seconds", ours: atRest, unit: "MB", atMost: 400 },
      { what: "Check a deploy of 50 items to the largest BU", ours: await medianTime(21, check), atMost: 100 },
    ]
    for (const { path } of release) cpSync(join(root, inDeployFolder(path)), join(root, path))
    rows.push({ what: "The same after a build, against git", ours: await medianTime(21, check), atMost: 100 })
    commit(root)
    rows.push({
      what: "The same once the build is committed, against its history",
      ours: await medianTime(21, check),
      atMost: 100,
    })
    return rows
  } finally {
    await server.close()
    rmSync(root, { recursive: true })
  }
}
