import { cpSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import * as Result from "effect/Result"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { planCommand } from "../../../src/core/mcdev/command/plan.ts"
import { makeProject } from "../../../src/core/project/project.ts"
import { MCDEV_VERSIONS, type McdevVersion, openExampleProject } from "../../support/exampleProject.ts"
import { git as gitIn } from "../../support/git.ts"
import { inProcess } from "../../support/tools.ts"
import { newWorkshop, type Workshop, workshopIn } from "../../support/workshop.ts"
import { AUTOMATION, BLOCK, field, QUERY, SOUND_SQL, TABLE } from "../rules/cases.ts"

const checkerOf = ({ root }: Workshop) => {
  const tools = inProcess({ projects: [root] })
  return (input = {}) => tools.call("check_mcdev_deployment", { businessUnit: "PROD", ...input })
}

const actionsOf = ({ items }) => Object.fromEntries(items.map(({ artifact, action }) => [artifact.key, action]))

/** What the planner makes of a suggested command; it throws unless the catalog accepts it. */
const planned = (project: Workshop, line: string) => {
  const words = line.match(/"[^"]*"|\S+/g)?.map((word) => word.replace(/^"|"$/g, "")) ?? []
  const [, command = "", ...args] = words
  const text = project.read(".mcdevrc.json")
  const opened = makeProject(project.root, text, JSON.parse(text))
  return Result.getOrThrow(planCommand({ project: opened, command, args, mcdevVersion: opened.version }))
}

const openWorkshop = async (version?: McdevVersion) => {
  const example = await openExampleProject(version)
  onTestFinished(example.close)
  const project = workshopIn(example.root)
  return { ...example, project, check: checkerOf(project) }
}

describe("check_mcdev_deployment", () => {
  it("says what each item does to the target, in which order, and how to send it", async () => {
    const project = newWorkshop()
    project.stage(AUTOMATION, { modifiedDate: "2030-01-01T00:00:00" })
    project.stage(QUERY, {}, SOUND_SQL)
    project.stage(TABLE, { CustomerKey: "New", Name: "New" })
    const result = await checkerOf(project)()
    expect(result).toMatchObject({
      verdict: "ready",
      findings: [],
      order: ["dataExtension", "query", "automation"],
      snapshot: { ageDays: 0, notRetrieved: [] },
      command: "mcdev deploy Retail/PROD",
    })
    expect(actionsOf(result)).toEqual({ BuildCustomerValue: "update", New: "create", NightlyOrders: "unchanged" })
    expect(result.items[0].changes[0].diff).toContain(`+${SOUND_SQL}`)
  })

  it("shows a long diff whole if the answer has room for it", async () => {
    const project = newWorkshop()
    project.stage(BLOCK, {}, Array.from({ length: 60 }, (_, line) => `<p>Line ${line}</p>`).join("\n"))
    expect((await checkerOf(project)()).items[0].changes[0].diff).toContain("+<p>Line 59</p>")
  })

  it("suggests only commands that parse and mean the same items", async () => {
    const project = newWorkshop()
    project.stage(QUERY, { key: "a b,c", name: "Odd" })
    project.stage(TABLE, (json) => json.Fields.pop())
    project.stage(BLOCK)
    const { command, snapshot, findings } = await checkerOf(project)({
      items: ["odd", "Vouchers"],
      flags: ["matchName"],
    })
    expect(planned(project, command).selections).toEqual([
      { type: "query", keys: ["a b,c"] },
      { type: "dataExtension", keys: ["Vouchers"] },
    ])
    expect(planned(project, snapshot.refreshCommand).selections).toEqual([{ type: "dataExtension" }, { type: "query" }])
    const { fix } = findings.find(({ rule }) => rule === "field-left-behind")
    expect(planned(project, fix.slice(fix.indexOf("mcdev delete"))).selections).toEqual([
      { type: "dataExtensionField", keys: ["Vouchers.Status"] },
    ])
  })

  it("warns when a deploy breaks an item that stays behind, and not once that item comes along", async () => {
    const project = newWorkshop()
    const check = checkerOf(project)
    project.stage("dataExtension/Orders", field(5, { Name_new: "Total" }))
    const before = await check()
    expect(before.verdict).toBe("warnings")
    expect(before.findings.map(({ rule, artifact }) => `${rule} ${artifact.key}`).sort()).toEqual([
      "sql-unknown-column BuildCustomerValue",
      "unknown-field ImportOrders",
    ])
    project.stage(QUERY, {}, "SELECT CustomerId, SUM(Total) AS TotalSpent FROM Orders GROUP BY CustomerId")
    expect((await check()).findings.map(({ artifact }) => artifact.key)).toEqual(["ImportOrders"])
  })

  it("sees the users of a shared data extension in every business unit", async () => {
    const project = newWorkshop()
    project.stage("dataExtension/Customers_DEV", { Name: "People_DEV" }, undefined, "_ParentBU_")
    const { findings } = await checkerOf(project)({ businessUnit: "_ParentBU_" })
    expect(findings).toContainEqual(
      expect.objectContaining({
        rule: "sql-unknown-table",
        severity: "warning",
        path: expect.stringContaining("/DEV/"),
      }),
    )
  })

  it("does not show another market's secret", async () => {
    const project = newWorkshop()
    project.edit(".mcdevrc.json", (json) => (json.markets.dev.clientSecret = "Zq81hT6wPx44"))
    project.stage(BLOCK, { customerKey: "New", name: "New" }, "Zq81hT6wPx44")
    const result = await checkerOf(project)()
    expect(result.findings).toContainEqual(expect.objectContaining({ rule: "foreign-market-value" }))
    expect(JSON.stringify(result)).not.toContain("Zq81hT6wPx44")
  })

  it("takes no type for retrieved because a build wrote into it", async () => {
    const project = newWorkshop()
    project.stage(TABLE, { CreatedDate: undefined })
    project.stage(QUERY)
    project.remove("retrieve/Retail/PROD/dataExtension")
    cpSync(
      join(project.root, "deploy/Retail/PROD/dataExtension"),
      join(project.root, "retrieve/Retail/PROD/dataExtension"),
      { recursive: true },
    )
    expect(await checkerOf(project)()).toMatchObject({
      verdict: "warnings",
      snapshot: { notRetrieved: ["dataExtension"] },
    })
  })

  it("finds nothing to change in retrieved items that were copied, whatever git remembers of them", async () => {
    const { project, check, git } = await openWorkshop()
    project.alter(QUERY, { modifiedDate: "2026-10-01T08:00:00.000" }, SOUND_SQL)
    project.alter(TABLE, { Description: "Retrieved later" })
    git("commit", "--quiet", "--all", "--message=Retrieve")
    cpSync(join(project.root, "retrieve/Retail/PROD"), join(project.root, "deploy/Retail/PROD"), { recursive: true })
    const { actions, findings, counts } = await check({ limit: 100 })
    expect(actions).toMatchObject({ update: 0, create: 0, unknown: 0 })
    // The example holds the Enhanced FTP location, which mcdev cannot deploy.
    expect(findings.filter(({ severity }) => severity !== "info")).toMatchObject([{ rule: "skipped-by-mcdev" }])
    expect(counts.error).toBe(0)
  })

  it("sees a committed edit of a retrieved copy's JSON, since it left the date alone", async () => {
    const { project, check, git } = await openWorkshop()
    project.alter(QUERY, { targetUpdateTypeName: "Append" })
    git("commit", "--quiet", "--all", "--message=Edit")
    cpSync(join(project.root, "retrieve/Retail/PROD/query"), join(project.root, "deploy/Retail/PROD/query"), {
      recursive: true,
    })
    const { actions, items } = await check()
    expect(actions).toMatchObject({ update: 1, unknown: 0 })
    expect(items.find(({ action }) => action === "update")).toMatchObject({
      baseline: "git",
      changes: [{ message: expect.stringContaining("Append") }],
    })
  })

  it("takes the age of a fresh clone from git, and that of a later retrieve from its files", async () => {
    const { project, check } = await openWorkshop()
    project.stage(QUERY, { description: "Edited" })
    vi.stubEnv("GIT_COMMITTER_DATE", new Date(Date.now() - 400.5 * 86_400_000).toISOString())
    gitIn(project.root, "commit", "--quiet", "--amend", "--no-edit")
    vi.unstubAllEnvs()
    expect(await check()).toMatchObject({ snapshot: { ageDays: 400 }, findings: [{ rule: "stale-copy" }] })
    project.write({ "logs/2020-01-01T00.00.00.000Z.log": "" })
    expect(await check()).toMatchObject({ snapshot: { ageDays: 0 }, verdict: "ready" })
  })

  it("holds named items of the retrieve folder against git", async () => {
    const { project, check } = await openWorkshop()
    project.alter(TABLE, field(0, { MaxLength: 10 }))
    const result = await check({ fromRetrieve: true, items: ["Vouchers"] })
    expect(result).toMatchObject({ verdict: "blocked", items: [{ action: "update", baseline: "git" }] })
    expect(planned(project, result.command).payload[0]?.path).toBe("retrieve/Retail/PROD/dataExtension")
    expect(await check({ fromRetrieve: true })).toMatchObject({
      verdict: "blocked",
      findings: [{ rule: "nothing-to-deploy" }],
    })
  })

  it("follows git's version when that changes beneath an unchanged copy", async () => {
    const { project, check, git } = await openWorkshop()
    project.alter(TABLE, field(0, { MaxLength: 20 }))
    git("commit", "--quiet", "--all", "--message=Shrink")
    project.alter(TABLE, field(0, { MaxLength: 10 }))
    await setTimeout(40)
    const message = async () => (await check({ fromRetrieve: true, items: ["Vouchers"] })).findings[0].message
    expect(await message()).toContain("from 20 to 10")
    git("reset", "--quiet", "--soft", "HEAD~1")
    expect(await message()).toContain("from 30 to 10")
  })

  it("keeps a large deploy's answer short, and pages items and findings apart", async () => {
    const project = newWorkshop()
    for (let n = 0; n < 200; n++)
      project.stage(QUERY, { key: `Q${n}`, name: `Q${n}` }, `${SOUND_SQL} WHERE Gone${n} = 1`)
    const check = checkerOf(project)
    const first = await check()
    expect(JSON.stringify(first).length).toBeLessThan(8000)
    expect(first).toMatchObject({ total: 200, counts: { error: 200 }, actions: { create: 200 } })
    const next = await check({ cursor: first.nextCursor, findingsCursor: first.nextFindingsCursor, limit: 500 })
    expect(next.items[0]).not.toEqual(first.items[0])
    expect(next.findings[0]).not.toEqual(first.findings[0])
  })
})

describe("after a real build on the default config", () => {
  const BUILD = ["--bf", "Retail/DEV", "--bt", "Retail/PROD", "--mf", "dev", "--mt", "prod", "--purge", "-m"]
  const shrunk = { rule: "field-change-refused", message: expect.stringContaining("from 30 to 10") }

  it.each(MCDEV_VERSIONS)(
    "of mcdev %s, git shows what would change, also once the build is committed",
    async (version) => {
      const { project, check, mcdev, git } = await openWorkshop(version)
      project.alter(TABLE, field(0, { MaxLength: 10 }), undefined, "DEV")
      const keys = [
        "dataExtension:Vouchers",
        "query:FindLapsedCustomers",
        "query:FindNewCustomers",
        "asset:Welcome_DEV",
      ]
      expect((await mcdev("build", ...BUILD, ...keys)).exitCode).toBe(0)
      expect(project.read(`retrieve/Retail/PROD/${TABLE}.dataExtension-meta.json`)).toContain(`"MaxLength": 10`)

      for (let round = 0; round < 2; round++) {
        const result = await check()
        expect(result).toMatchObject({ verdict: "blocked", findings: [shrunk] })
        expect(actionsOf(result)).toEqual({
          Vouchers: "update",
          FindLapsedCustomers: "update",
          FindNewCustomers: "unchanged",
          Welcome_PROD: "unchanged",
        })
        git("add", "--all")
        git("commit", "--quiet", "--allow-empty", "--message=Build")
      }
    },
  )

  it("git cannot tell a new item from an unchanged one; without git nothing is known", async () => {
    const { project, check, mcdev } = await openWorkshop()
    await mcdev("build", ...BUILD, "dataExtension:CustomerValue", "dataExtension:TopProducts", "journey:WelcomeJourney")
    const result = await check()
    expect(result).toMatchObject({
      verdict: "ready",
      findings: [{ severity: "info", artifact: { key: "TopProducts" } }],
    })
    expect(actionsOf(result)).toEqual({ CustomerValue: "unknown", TopProducts: "unknown", WelcomeJourney: "unchanged" })
    project.remove(".git")
    expect(await checkerOf(project)()).toMatchObject({ verdict: "warnings", actions: { unknown: 3 } })
  })

  it("of our own, the backup shows it, and a deploy ends the difference", async () => {
    const { project, root, mcdev, mcdevPackage } = await openWorkshop()
    const tools = inProcess({ projects: [root], mcdev: mcdevPackage })
    const check = (input = {}) => tools.call("check_mcdev_deployment", { businessUnit: "PROD", ...input })
    project.alter(TABLE, field(0, { MaxLength: 10 }), undefined, "DEV")
    const args = [...BUILD, "dataExtension:Vouchers", "dataExtension:TopProducts", "query:BuildTopProducts"]
    expect(await tools.call("run_mcdev_command", { command: "build", args })).toMatchObject({ succeeded: true })

    const result = await check()
    expect(result).toMatchObject({ verdict: "blocked", findings: [shrunk] })
    expect(result.items[0]).toMatchObject({ action: "update", baseline: "backup" })
    expect(actionsOf(result)).toMatchObject({ TopProducts: "create", BuildTopProducts: "create" })
    expect((await check({ items: ["BuildTopProducts"] })).findings).toMatchObject([
      { rule: "broken-reference", severity: "error" },
    ])

    const items = ["dataExtension:TopProducts", "query:BuildTopProducts"]
    expect((await check({ items })).verdict).toBe("ready")
    expect((await mcdev("deploy", "Retail/PROD", "-m", ...items)).exitCode).toBe(0)
    expect(actionsOf(await check({ items })).BuildTopProducts).toBe("unchanged")
  })
})
