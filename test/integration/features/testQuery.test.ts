import { fileURLToPath } from "node:url"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { expect, it } from "vitest"
import { builtInTools } from "../../../src/features/registry.ts"
import { callTool } from "../../../src/toolkit/callTool.ts"
import { DEV, projectWith, table } from "../../support/items.ts"
import { inProcess } from "../../support/tools.ts"

const TOOL = "test_mcdev_query"
const EXAMPLE = fileURLToPath(new URL("../../fixtures/example", import.meta.url))
const IN_DEV = { businessUnit: "DEV", now: "2026-03-04T12:00:00" }
const serving = () => inProcess({ projects: [EXAMPLE] })

const Orders = [
  { CustomerId: "c1", Amount: 10.1, OrderDate: "2025-01-01" },
  { CustomerId: "C1", Amount: 0.2, OrderDate: "2025-02-01" },
  { CustomerId: "c2", Amount: 5, OrderDate: "2026-03-01" },
]

it("runs a saved query, writes its target, and holds the result against what is expected", async () => {
  const { call } = serving()
  const test = (expected: unknown) =>
    call(TOOL, { ...IN_DEV, item: "Build Customer Value", rows: { Orders }, expect: expected })
  expect(await test([{ CustomerId: "c2" }, { TotalSpent: 10.3, LastOrderDate: "2025-02-01" }])).toMatchObject({
    status: "ok",
    passed: true,
    total: 2,
    target: { name: "CustomerValue", total: 2 },
    funnel: [{ rows: 3 }, { step: "GROUP BY o.CustomerId", rows: 2 }],
  })
  expect(
    await test({ total: 1, tables: { CustomerValue: [{ CustomerId: "c2" }, { CustomerId: "c3" }] } }),
  ).toMatchObject({
    passed: false,
    differences: [
      expect.stringContaining("2 rows"),
      expect.stringContaining('lacks {"CustomerId":"c3"}'),
      expect.stringContaining("also has"),
    ],
  })
  expect(await test({ status: "failed" })).toMatchObject({ passed: false })
})

it("runs an automation's queries in step order, and names what it does not run", async () => {
  const { steps, notes, generated } = await serving().call(TOOL, { ...IN_DEV, item: "NightlyOrders" })
  expect(steps.length).toBeGreaterThan(1)
  expect(steps.filter(({ status, total }) => status !== "ok" || total === 0)).toEqual([])
  expect([notes, Object.keys(generated)]).toEqual([
    [expect.stringContaining("Not run")],
    expect.arrayContaining(["Orders"]),
  ])
})

it("takes unsaved SQL, and asks for the business unit only if the tables differ", async () => {
  const { call, problem } = serving()
  const failed = await call(TOOL, {
    ...IN_DEV,
    sql: "SELECT\nCustomerId FROM Orders",
    target: "CustomerValue",
    rows: { Orders },
  })
  expect(failed).toMatchObject({ status: "failed", total: 3, error: { line: 2, row: 2, field: "CustomerId" } })
  expect(await call(TOOL, { sql: "SELECT Sku FROM ENT.Products" })).toMatchObject({ status: "ok", total: 3 })
  expect(await problem(TOOL, { sql: "SELECT Sku FROM Orders" })).toMatchObject({
    candidates: ["Retail/DEV", "Retail/PROD"],
  })
  expect(await call(TOOL, { ...IN_DEV, sql: "SELECT Sku FROM Products" })).toMatchObject({
    status: "failed",
    error: { message: expect.stringContaining("ENT") },
  })
  expect(
    await problem(TOOL, { ...IN_DEV, sql: "SELECT Sku FROM Orders", rows: { Orders: [{ Amuont: 1 }] } }),
  ).toMatchObject({
    code: "cannot-test-query",
    fix: expect.stringContaining("Amount"),
  })
})

it("says that a table is no query, and not that it is missing", async () => {
  expect(await serving().problem(TOOL, { ...IN_DEV, item: "NewCustomers" })).toMatchObject({
    message:
      'No retrieved query has the key, name or path "NewCustomers". It names an item of another type: dataExtension.',
    fix: expect.stringContaining("trace_mcdev_dependencies"),
  })
})

it("stops a runaway query when it is cancelled, and answers other calls meanwhile", async () => {
  const { call, runtime } = inProcess()
  const rows = { T: Array.from({ length: 1000 }, (_, n) => ({ n })) }
  const sql = "SELECT COUNT(*) AS n FROM T a CROSS JOIN T b CROSS JOIN T c CROSS JOIN T d"
  const cancel = new AbortController()
  const runaway = runtime.runPromiseExit(Effect.asVoid(callTool(builtInTools, TOOL, { sql, rows })), {
    signal: cancel.signal,
  })
  const page = await call(TOOL, { sql: "SELECT n FROM T", rows, limit: 2 })
  expect(page).toMatchObject({ total: 1000, rows: [{ n: 0 }, { n: 1 }], nextCursor: "2" })
  cancel.abort()
  expect(Exit.hasInterrupts(await runaway)).toBe(true)
  expect(await call(TOOL, { sql: "SELECT a.n FROM T a CROSS JOIN T b", rows })).toMatchObject({ status: "unsupported" })
})

it("keeps the answer small for tables with hundreds of fields", async () => {
  const fields = Array.from({ length: 400 }, (_, index) => `A_Long_Custom_Field_${index}__c`)
  const root = projectWith(...["A", "B", "C"].map((name) => table(DEV, name, fields)))
  const input = { sql: "SELECT * FROM A UNION ALL SELECT * FROM B", target: "C" }
  expect(await inProcess({ projects: [root] }).call(TOOL, input)).toMatchObject({
    status: "ok",
    total: 3,
    nextCursor: "1",
    notes: expect.arrayContaining(["target.rows shows 0 of 3."]),
  })
})
