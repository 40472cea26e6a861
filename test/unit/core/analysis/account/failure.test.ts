import { expect, it } from "vitest"
import { masked } from "../../../../../bundled/launcher/readRoutes.mjs"
import { CAUSES } from "../../../../../src/core/analysis/account/causes.ts"
import { explainFailure, locateFailure } from "../../../../../src/core/analysis/account/failure.ts"
import { AUDIT_RULES, loadAudit } from "../../../../../src/core/analysis/rules/registry.ts"
import { DEV } from "../../../../support/items.ts"
import { item, memoryProject, steps } from "../../../../support/memoryProject.ts"

const text = (Name: string, MaxLength: number, more = {}) => ({ Name, FieldType: "Text", MaxLength, ...more })
const KEY = { IsPrimaryKey: true, IsRequired: true }

const failureOf = async (sql: string, error: string) => {
  const memory = memoryProject(
    item(DEV, "dataExtension", "Orders", { Fields: [text("Id", 9, KEY), text("Customer", 9), text("Note", 500)] }),
    item(DEV, "dataExtension", "Target", { Fields: [text("Customer", 9, KEY), text("Note", 20)] }),
    item(DEV, "query", "Fill", { r__dataExtension_key: "Target", targetUpdateTypeName: "Overwrite" }),
    { [`${DEV}/query/Fill.query-meta.sql`]: sql },
    item(DEV, "automation", "Nightly", steps(["query:Fill"])),
  )
  const context = { ...memory, unit: memory.items[0] }
  const runSteps = [{ groups: [{ objectTypeId: 300, status: "Error", error }] }]
  const located = locateFailure(context, { key: "Nightly", hasFailed: true, runSteps })
  return explainFailure(context, located, await loadAudit(memory.items))
}

/** It can repeat a key, leave that key empty, and give a note that is too long. */
const THREE_FAULTS = "SELECT o.Customer, o.Note FROM Orders o"

it.each([
  ["Violation of PRIMARY KEY constraint 'PK'. Cannot insert duplicate key", "sql-duplicate-key"],
  ["String or binary data would be truncated.", "sql-truncation"],
  ["Cannot insert the value NULL into column 'Customer'; column does not allow nulls.", "sql-null-into-required"],
])("of several faults, gives the one that explains: %s", async (error, rule) => {
  const { findings, likelyCause } = await failureOf(THREE_FAULTS, error)
  expect(findings.map((finding) => finding.rule)).toEqual([rule])
  expect(likelyCause).toContain("Fill.query-meta.sql:1")
})

it("offers any fault of the code for a general error, and none for an error that it cannot explain", async () => {
  expect((await failureOf(THREE_FAULTS, "Automation failed due to system error.")).findings).toHaveLength(3)
  expect(await failureOf(THREE_FAULTS, "Timeout expired.")).toMatchObject({
    likelyCause: expect.stringContaining("too long"),
    findings: [],
  })
})

it.each([423, undefined])(
  "shows of a script's error only what cannot come from a row (type %s)",
  async (objectTypeId) => {
    const memory = memoryProject(
      item(DEV, "script", "Sync", {}),
      { [`${DEV}/script/Sync.script-meta.ssjs`]: 'throw "No voucher for " + row.Name + " in " + row.City' },
      item(DEV, "automation", "Nightly", steps(["script:Sync"])),
    )
    const context = { ...memory, unit: memory.items[0] }
    const error = "Error at line 12: No voucher for zoë O'Hara-Müller in Lyon 69001, [masked]"
    const runSteps = [{ groups: [{ objectTypeId, status: "Error", error }] }]
    const located = locateFailure(context, { key: "Nightly", hasFailed: true, runSteps })
    const failure = explainFailure(context, located, await loadAudit(memory.items))
    expect(failure.error).toMatch(
      /^Error at line 12: No (voucher|\[masked\]) for \[masked\] in \[masked\], \[masked\]$/,
    )
    expect(failure.error.includes("voucher")).toBe(objectTypeId !== undefined)
  },
)

it("names only rules that exist", () => {
  const ids = AUDIT_RULES.map(({ id }) => id)
  expect(CAUSES.flatMap(({ rules }) => rules).filter((rule) => !ids.includes(rule))).toEqual([])
})

it.each([
  [
    "converting the nvarchar value 'Ann O'Hara' to data type int.",
    "converting the nvarchar value '[masked]' to data type int.",
  ],
  ["column 'Note'. Truncated value: 'Two\nlines'.", "column 'Note'. Truncated value: '[masked]'."],
  ["The duplicate key value is (Ann (x), 7).", "The duplicate key value is ([masked])."],
  ["No mailbox <zoë.o'hara+x@müller.example>.", "No mailbox <[masked]>."],
  ["GET ?to=ann%40example.com failed", "GET [masked] failed"],
  ["Invalid column name 'Region'. Must declare @count.", "Invalid column name 'Region'. Must declare @count."],
])("masks what an error quotes of a row: %s", (error, shown) => {
  expect(masked(error)).toBe(shown)
})
