import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it, onTestFinished } from "vitest"
import { AuditCache } from "../../../src/services/AuditCache.ts"
import { ProjectIndex } from "../../../src/services/ProjectIndex.ts"
import { folderWith } from "../../support/files.ts"
import { generateProject } from "../../support/generator/index.ts"
import { inProcess } from "../../support/tools.ts"
import { newWorkshop } from "../../support/workshop.ts"

/** Every finding and count of an audit. */
const auditWith = async ({ call }: ReturnType<typeof inProcess>) => {
  const pages = [await call("audit_mcdev_project", { limit: 500 })]
  for (let cursor; (cursor = pages.at(-1)?.nextCursor);)
    pages.push(await call("audit_mcdev_project", { limit: 500, cursor }))
  return pages
}

it("after any edits, and across restarts, kept results are those of a fresh audit", async () => {
  const { root, items, edges } = generateProject(folderWith(), { scale: 0.01, seed: 5, faults: true, habits: true })
  onTestFinished(() => rmSync(root, { recursive: true }))
  const cacheDirectory = folderWith()
  let server = inProcess({ projects: [root], cacheDirectory })
  const editJson = (path: string, change: object) =>
    writeFileSync(
      join(root, path),
      JSON.stringify({ ...JSON.parse(readFileSync(join(root, path), "utf8")), ...change }),
    )
  const used = (from: string, to: string, nth: number) =>
    edges.filter((edge) => edge.from.metadataType === from && edge.to.metadataType === to)[nth] ?? expect.unreachable()
  const query = items.find(({ key }) => key === "FillDaily") ?? expect.unreachable()
  const edits = [
    () => appendFileSync(join(root, query.companions[0] ?? ""), " WHERE Gone = 1"),
    () => editJson(used("query", "dataExtension", 0).to.path, { Fields: [{ Name: "Other" }] }),
    () => editJson(used("asset", "dataExtension", 0).to.path, { Fields: [{ Name: "Other" }] }),
    () => editJson(items.find(({ key }) => key === "MembersDaily")?.path ?? "", { Name: "Renamed" }),
    () => rmSync(join(root, used("automation", "query", 0).from.path)),
    () => rmSync(join(root, used("asset", "dataExtension", 0).to.path)),
    () => editJson(query.path, { r__dataExtension_key: "Gone" }),
    () => editJson(items.find(({ key }) => key === "NightlyMembers")?.path ?? "", { status: "PausedSchedule" }),
  ]
  let before = await auditWith(server)
  for (const [index, edit] of edits.entries()) {
    if (index % 3 === 2) {
      await server.runtime.dispose()
      server = inProcess({ projects: [root], cacheDirectory })
    }
    edit()
    const kept = await auditWith(server)
    expect(kept, `edit ${index}`).toEqual(
      await auditWith(inProcess({ projects: [root], cacheDirectory: folderWith() })),
    )
    expect(
      kept.flatMap(({ findings }) => findings),
      `edit ${index} changes nothing`,
    ).not.toEqual(before.flatMap(({ findings }) => findings))
    before = kept
  }
}, 120_000)

it("checks only the items around an edit, and after a restart none", async () => {
  const project = newWorkshop()
  const cacheDirectory = folderWith()
  const checked: Array<string> = []
  const watched = Layer.unwrap(
    Effect.map(ProjectIndex, (index) => {
      const screener: typeof index.screener = (opened, items) => {
        checked.push(...items.map(({ key }) => key))
        return index.screener(opened, items)
      }
      return Layer.provide(Layer.fresh(AuditCache.layer), Layer.succeed(ProjectIndex, { ...index, screener }))
    }),
  )
  const start = () => inProcess({ projects: [project.root], cacheDirectory }, { auditCache: watched })
  const checkedBy = async (server: ReturnType<typeof start>) => {
    // A file that has only just been written is not trusted to stay as it is.
    await setTimeout(40)
    await server.call("audit_mcdev_project")
    return checked.splice(0)
  }
  const first = start()
  expect((await checkedBy(first)).length).toBeGreaterThan(40)
  project.alter("asset/block/Footer_PROD", {}, "Goodbye")
  const again = await checkedBy(first)
  expect(again).toContain("Footer_PROD")
  expect(again).not.toContain("NightlyOrders")
  await first.runtime.dispose()
  expect(await checkedBy(start())).toEqual([])
})
