import { cpSync, rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { EXAMPLE_PROJECT } from "../../support/exampleProject.ts"
import { folderWith } from "../../support/files.ts"
import { generateProject } from "../../support/generator/index.ts"
import { block, CONFIG, DEV, PROD, projectWith, query, table } from "../../support/items.ts"
import { servedExample } from "../../support/runs.ts"
import { inProcess } from "../../support/tools.ts"

const TOOL = "compare_mcdev_business_units"
const UNITS = { source: "Acme/Dev", target: "Acme/Prod" }
const RETAIL = { source: "Retail/DEV", target: "Retail/PROD" }

const compare = (root, input = {}) => inProcess({ projects: [root] }).call(TOOL, { ...UNITS, ...input })
const problem = (root, input = {}) => inProcess({ projects: [root] }).problem(TOOL, { ...UNITS, ...input })
const statuses = ({ items }) => items.map(({ status, artifact }) => `${status} ${artifact.key}`)
const messages = ({ items }) => items.flatMap(({ changes = [] }) => changes.map(({ message }) => message))

const markets = (a, b, marketList: object = { list: { "Acme/Dev": "a", "Acme/Prod": "b" } }) => ({
  ".mcdevrc.json": { ...CONFIG, markets: { a, b, extra: { host: "x.example" } }, marketList },
})
const ENV = markets({ env: "DEV" }, { env: "PROD" })
const blocks = (source, target) => ({ ...block(DEV, "K", source), ...block(PROD, "K", target) })

it("compares the example project, and pages through it", async () => {
  const result = await compare(EXAMPLE_PROJECT, RETAIL)
  expect(result.counts).toEqual({ identical: 19, different: 6, onlyInSource: 2, onlyInTarget: 1, unknown: 0 })
  expect(result.notes).toContain('sourceMarket "dev" was inferred from the config.')
  expect(messages(result)).toContain('Field "CouponCode" grown from 20 to 30')
  expect(JSON.stringify(result).length).toBeLessThan(8000)
  const page = await compare(EXAMPLE_PROJECT, { ...RETAIL, limit: 2, cursor: "6" })
  expect([page.items, page.nextCursor]).toEqual([result.items.slice(6, 8), "8"])
  const same = await compare(EXAMPLE_PROJECT, { ...RETAIL, metadataType: "query", status: "identical" })
  expect(same.items.map(({ pairedBy }) => pairedBy).sort()).toEqual(["key", "key", "name"])
})

it.each([4, 6, 9, 10] as const)("finds exactly the drift between twins of mcdev %i", async (format) => {
  const { root, credential, drift } = generateProject(folderWith(), { scale: 0.03, shape: "twins", format })
  onTestFinished(() => rmSync(root, { recursive: true }))
  const result = await compare(root, { source: `${credential}/DEV`, target: `${credential}/PROD`, limit: 500 })
  expect(statuses(result).sort()).toEqual(drift.map(({ change, item }) => `${change} ${item.key}`).sort())
  expect(result.counts.identical).toBeGreaterThan(50)
})

it("does not take an item for missing where the other side evidently retrieved only a part of its type", async () => {
  const root = projectWith(
    ...["A", "B", "C"].map((name) => table(DEV, name)),
    table(PROD, "A"),
    query(PROD, "Q", "SELECT 1 FROM B JOIN C ON 1 = 1"),
  )
  const result = await compare(root, { metadataType: "dataExtension" })
  expect(statuses(result)).toEqual(["unknown b-key", "unknown c-key"])
  expect(result.items[0].reason).toContain("retrieved in part")
  expect(result.target.notRetrieved).toEqual(["dataExtension"])
})

it("says that it cannot see a switch by id in the files of an older mcdev", async () => {
  const notesFor = async (version) =>
    (await compare(projectWith(table(DEV, "A"), table(PROD, "A"), { ".mcdevrc.json": { ...CONFIG, version } }))).notes
  expect((await notesFor("6.0.2")).join()).toContain("by id alone")
  expect((await notesFor("9.0.3")).join()).not.toContain("by id alone")
})

describe("markets", () => {
  it.each([
    ["a value inside a word", ENV, "DEV DEVICE OrdersDEV", "PROD DEVICE OrdersPROD"],
    ["a word that a build broke", ENV, "DEVICE", "PRODICE"],
    ["the content's own tags", ENV, "{{{x}}} {{{ DEV", "{{{x}}} {{{ PROD"],
    ["a value inside a variable's name", markets({ env: "DEV", l: "en" }, { env: "P", l: "fr" }), "DEV en", "P fr"],
    ["the longest value first", markets({ a: "x", b: "x.y" }, { a: "1", b: "$&" }), "x.y x", "$& 1"],
    ["an empty value in the target", markets({ s: "_DEV" }, { s: "" }), "A_DEV", "A"],
    ["an empty value in the source", markets({ s: "", h: "www" }, { s: "-qa", h: "w-qa" }), "A www", "A-qa w-qa"],
    [
      "a pattern",
      markets({ s: { search: String.raw`(\w+)_D\b`, replace: "_D", template: "$1{{{s}}}" } }, { s: "_P" }),
      "A_D A_Day",
      "A_P A_Day",
    ],
  ])("sees no difference in %s", async (_, config, source, target) => {
    expect((await compare(projectWith(config, blocks(source, target)))).counts).toMatchObject({ identical: 1 })
  })

  it("pairs by a key that holds a value both inside a word and on its own", async () => {
    const root = projectWith(ENV, block(DEV, "DEVICE_DEV", ""), block(PROD, "DEVICE_PROD", ""))
    expect((await compare(root, { status: "identical" })).items).toMatchObject([{ pairedBy: "key" }])
  })

  it("shows a source's value that was left in the target", async () => {
    const { items } = await compare(projectWith(ENV, blocks("Orders_DEV", "Orders_DEV")))
    expect(items[0].changes[0].diff).toContain("-Orders_DEV\n+Orders_PROD")
  })

  it("keeps JSON readable where the target lacks a numeric variable", async () => {
    const files = [block(DEV, "K", "", { memberId: 22 }), block(PROD, "K", "", { memberId: 33 })]
    expect((await compare(projectWith(markets({ mid: 22 }, {}), ...files))).counts.identical).toBe(1)
  })

  it("does not guess among several, and takes the one that is given", async () => {
    const lists = { list: { "Acme/Dev": "a", "Acme/Prod": ["b", "extra"] } }
    const root = projectWith(markets({ env: "DEV" }, { env: "PROD" }, lists), blocks("DEV", "PROD"))
    const unmapped = await compare(root)
    expect(unmapped.counts.different).toBe(1)
    expect(unmapped.notes[0]).toMatch(/No market values were mapped.*"b" and "extra". Pass targetMarket/)
    expect((await compare(root, { targetMarket: "b" })).counts.identical).toBe(1)
    expect((await problem(root, { targetMarket: "c" })).code).toBe("unknown-market")
  })

  it("merges those that a list merges", async () => {
    const lists = { list: { "Acme/Dev": [["a", "extra"]], "Acme/Prod": "b" } }
    const root = projectWith(markets({ env: "D" }, { env: "P", host: "y" }, lists), blocks("D x.example", "P y"))
    expect(await compare(root)).toMatchObject({ source: { market: "a,extra" }, counts: { identical: 1 } })
  })

  it("stops a pattern that backtracks without end", async () => {
    const root = projectWith(markets({ s: { search: "(a+)+b", replace: "" } }, {}), blocks("a".repeat(60), ""))
    expect((await problem(root)).code).toBe("slow-market-pattern")
  })
})

describe("a business unit that was built by hand", () => {
  const guid = (digit) => "00000000-0000-0000-0000-000000000000".replaceAll("0", digit)
  const unit = (folder, digit, { target = "Orders", embeds = 1 } = {}) => {
    const event = `DEAudience-${guid(digit)}`
    return {
      ...table(folder, "Orders", ["Id"], { CustomerKey: `Orders${digit}` }),
      ...table(folder, "Other", ["Id"], { CustomerKey: `Other${digit}` }),
      ...query(folder, `q${digit}`, "SELECT 1", { name: "Fill", r__dataExtension_key: `${target}${digit}` }),
      ...block(folder, `head${digit}`, "Head", { name: "Head", id: Number(`${digit}1`) }),
      ...block(folder, `foot${digit}`, "Foot", { name: "Foot", id: Number(`${digit}2`) }),
      ...block(
        folder,
        `page${digit}`,
        `%%=v(ContentBlockById(${digit}${embeds}))=%% %%=ContentBlockByKey('foot${digit}')=%%`,
        { name: "Page", id: Number(`${digit}3`) },
      ),
      [`${folder}/event/${event}.event-meta.json`]: { eventDefinitionKey: event, name: "Entry" },
      [`${folder}/journey/j${digit}.journey-meta.json`]: {
        key: `j${digit}`,
        name: "Welcome",
        defaults: { email: [`{{Event.${event}.Email}}`] },
        triggers: [{ key: "TRIGGER", metaData: { r__event_key: event } }],
      },
    }
  }
  /** The helper names a table's file after its name, which would pair it by path. */
  const keyed = (files) =>
    Object.fromEntries(
      Object.entries<{ CustomerKey?: string }>(files).map(([path, json]) => [
        json.CustomerKey ? path.replace(/\w+-key/, json.CustomerKey) : path,
        json,
      ]),
    )

  it("is identical where only keys and ids differ, in references too", async () => {
    const result = await compare(projectWith(keyed(unit(DEV, "1")), keyed(unit(PROD, "2"))))
    expect([messages(result), result.counts.identical]).toEqual([[], 8])
    expect(result.notes).toEqual([expect.stringContaining("Paired by name, under another key: 8 items")])
  })

  it("differs where a reference means another item", async () => {
    const root = projectWith(keyed(unit(DEV, "1")), keyed(unit(PROD, "2", { target: "Other", embeds: 2 })))
    expect(messages(await compare(root))).toEqual([
      "HTML changed (+1 -1 lines)",
      'Target switched from "Other" to "Orders"',
    ])
  })

  it("pairs namesakes by their folder, or not at all", async () => {
    const named = (unit, key, folder) => block(unit, key, "", { name: "Same", r__folder_Path: folder })
    const files = [
      named(DEV, "a", "A"),
      named(DEV, "b", "B"),
      named(DEV, "c", "C"),
      named(PROD, "x", "B"),
      named(PROD, "y", "D"),
    ]
    expect(statuses(await compare(projectWith(...files)))).toEqual([
      "onlyInSource a",
      "onlyInSource c",
      "onlyInTarget y",
    ])
  })
})

describe("what the files cannot tell", () => {
  it("takes a type or subtype that one side never retrieved for unknown", async () => {
    const template = { [`${PROD}/asset/template/T/T.asset-template-meta.json`]: { customerKey: "T" } }
    const result = await compare(projectWith(query(DEV, "q", ""), blocks("", ""), block(DEV, "New", ""), template))
    expect(statuses(result)).toEqual(["onlyInSource New", "unknown q", "unknown T"])
    expect([result.source.notRetrieved, result.target.notRetrieved]).toEqual([["asset-template"], ["query"]])
  })

  it("knows an email in the folders of both mcdev 9 and 10", async () => {
    const email = (unit, subtype, key) => ({
      [`${unit}/asset/${subtype}/${key}/${key}.asset-${subtype}-meta.json`]: {
        customerKey: key,
        assetType: { name: "htmlemail" },
      },
      [`${unit}/asset/${subtype}/${key}/views.html.content.asset-${subtype}-meta.html`]: "Hi",
    })
    const result = await compare(
      projectWith(email(DEV, "email", "A"), email(DEV, "email", "B"), email(PROD, "message", "A")),
    )
    expect([statuses(result), result.counts.identical]).toEqual([["onlyInSource B"], 1])
  })

  it("reports a broken file, and compares the rest", async () => {
    const result = await compare(
      projectWith(blocks("a", "b"), query(DEV, "q", ""), query(PROD, "q", ""), {
        [`${PROD}/query/q.query-meta.json`]: "{",
      }),
    )
    expect(statuses(result)).toEqual(["different K", "unknown q"])
    expect(messages(result)[1]).toMatch(/Prod.*not valid JSON/)
  })

  it("flags a copy that is the same as the deploy folder's", async () => {
    const root = projectWith(blocks("a", "a"))
    cpSync(join(root, PROD), join(root, "deploy/Acme/Prod"), { recursive: true })
    expect((await compare(root)).items).toMatchObject([
      { status: "unknown", writtenByBuild: [`${PROD}/asset/block/K.asset-block-meta.json`] },
    ])
  })

  it("flags what a real build wrote, also once the deploy folder is gone", { timeout: 60_000 }, async () => {
    const { root, server } = await servedExample()
    const flags = "--bf Retail/DEV --bt Retail/PROD --mf dev --mt prod --no-purge"
    expect((await server.run(`build ${flags} -m dataExtension:Orders`)).succeeded).toBe(true)
    rmSync(join(root, "deploy"), { recursive: true })
    const { items } = await server.call(TOOL, RETAIL)
    expect(items.filter(({ writtenByBuild }) => writtenByBuild)).toMatchObject([
      { status: "unknown", artifact: { key: "Orders" } },
    ])
  })
})

it("reads a file with another encoding, other line ends and a number as text like a clean one", async () => {
  const saved = Buffer.from("\uFEFFSELECT 'é'\r\nFROM T_PROD\r\n", "utf16le")
  const root = projectWith(ENV, query(DEV, "q", "select 'é' from T_DEV", { n: 1 }), query(PROD, "q", saved, { n: "1" }))
  expect((await compare(root)).counts.identical).toBe(1)
})

it("refuses one business unit as both sides, and one that the config lacks", async () => {
  expect((await problem(projectWith(), { target: "acme/dev" })).message).toBe("source and target are both Acme/Dev.")
  expect((await problem(projectWith(), { target: "Acme/Prd" })).candidates).toContain("Acme/Prod")
})
