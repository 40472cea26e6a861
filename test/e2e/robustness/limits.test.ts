import { execFileSync, spawn } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { BINARY, connect, type Connection, textOf } from "../../support/client.ts"
import { EXAMPLE_PROJECT, MCDEV_PACKAGES } from "../../support/exampleProject.ts"
import { folderWith, writeFiles } from "../../support/files.ts"
import { commit, git, repositoryWith } from "../../support/git.ts"
import { servedExample } from "../../support/runs.ts"
import { startHttpServer, TOKEN } from "../../support/transports.ts"

// One server meets every limit with this heap. Most of these inputs would need gigabytes if they were taken in.
const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=160" }
let server: Connection
beforeAll(async () => {
  server = await connect({
    args: ["--read-only", "--mcdev", MCDEV_PACKAGES["9.0.3"]],
    env: SMALL_HEAP,
  })
})
afterAll(() => server.close())

const CONFIG = readFileSync(join(EXAMPLE_PROJECT, ".mcdevrc.json"), "utf8")
const QUERY = "retrieve/Retail/DEV/query/X.query-meta"
const MEGABYTE = 2 ** 20
const fill = (unit: string, megabytes: number) => unit.repeat((megabytes * MEGABYTE) / unit.length)
const nested = (depth: number, open = "[", close = "]") => open.repeat(depth) + close.repeat(depth)
const keys = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, 0]))
const projectWith = (files = {}) => folderWith({ ".mcdevrc.json": CONFIG, ...files })
const answer = async (workspaceRoot: string, tool: string, input: object = {}) =>
  textOf(await server.raw(tool, { workspaceRoot, ...input }))

it.for([
  ["size", () => `"${fill("a", 5)}"`, "config-too-large"],
  ["depth", () => nested(65), "more than 64 levels"],
  ["depth, by far", () => nested(MEGABYTE), "more than 200 levels"],
  ["values", () => `[${fill("0,", 0.5)}0]`, "more than 100000 values"],
  ["values, under one repeated key", () => `{${fill('"a":1,', 1)}"b":1}`, "more than 100000 values"],
  ["values, by far", () => `[${fill("0,", 3)}0]`, "more than 500000 values"],
  ["key length", () => `{"${fill("k", 1)}":[${fill("0,", 0.1)}0]}`, "longer than 500 characters"],
] as const)("refuses a config past its limit of %s", async ([, value, reason]) => {
  const root = projectWith({ ".mcdevrc.json": `{"extra":${value()}}` })
  expect(await answer(root, "diagnose_mcdev_project_config")).toContain(reason)
})

it("refuses a config with an overlong folder", async () => {
  const root = projectWith({ ".mcdevrc.json": { directories: { retrieve: fill("a", 1) } } })
  expect(await answer(root, "inventory_mcdev_project_artifacts")).toContain("over 500 characters")
})

it("stops checking a config at its limit of findings", async () => {
  const root = projectWith({ ".mcdevrc.json": keys(90_000) })
  expect(await answer(root, "diagnose_mcdev_project_config")).toContain("stopped at 1000 findings")
})

const WORDS = "more than 500000 words"
const REPEATS = "too repetitive"
const LONG_NAMES = `var table = DataExtension.Init("T"), row = { ${fill("a", 0.1)}: 1 }, call = ${fill("b", 0.1)}.c;`

it.for([
  ["size", "query", "json", () => fill(" ", 17), "larger than 16 MB"],
  ["JSON depth", "journey", "json", () => `{"status":${nested(7 * MEGABYTE)}}`, "more than 200 levels"],
  ["JSON values", "journey", "json", () => `{"activities":[${fill("{},", 15)}{}]}`, "more than 500000 values"],
  ["words of SQL", "query", "sql", () => `SELECT ${fill("a,", 15)}b FROM T`, WORDS],
  ["words of SSJS", "script", "ssjs", () => `DataExtension.Init("T");${fill("a=b;", 15)}`, WORDS],
  ["words of AMPscript", "script", "html", () => `%%[ ${fill('Lookup("T","a") ', 15)}]%%`, WORDS],
  ["words in a parsed query", "query", "sql", () => `SELECT ${fill("a,", 0.2)}b FROM T`, "more than 200000 words"],
  ["SQL depth", "query", "sql", () => `SELECT ${nested(50_000, "(", ")")} FROM T`, "nests more than 200 levels"],
  ["SQL name length", "query", "sql", () => `SELECT [${fill("a", 0.1)}] FROM T`, "more than 1000 characters"],
  ["SSJS depth", "script", "ssjs", () => `DataExtension.Init("T");${fill("f(", 0.1)}`, "nested"],
  [
    "AMPscript's repeats",
    "script",
    "html",
    () => `%%[ SET @a = "${"a".repeat(999)}" ${fill("Lookup(@a) ", 0.5)}`,
    REPEATS,
  ],
  ["repeats of a row", "script", "ssjs", () => `${LONG_NAMES} ${fill("table.Rows.Add(row);", 0.2)}`, REPEATS],
  ["repeats of a call", "script", "ssjs", () => `${LONG_NAMES} ${fill("call();", 0.2)}`, REPEATS],
  ["quoting", "script", "html", () => `%%[ ${nested(5000, "Lookup(", ")")}`, "(a long expression)"],
] as const)("passes over an item past its limit of %s", async ([, type, extension, text, reason]) => {
  const itemIn = (folder: string, last: string) => ({
    [`${folder}/${type}/X.${type}-meta.json`]: { key: "X" },
    [`${folder}/${type}/X.${type}-meta.${extension}`]: text() + last,
  })
  const root = projectWith({ ...itemIn("retrieve/Retail/DEV", ""), ...itemIn("deploy/Retail/DEV", ";") })
  const item = { item: "X", businessUnit: "DEV" }
  const described = await answer(root, "describe_mcdev_artifact", item)
  expect(described + (await answer(root, "trace_mcdev_dependencies", { ...item, direction: "uses" }))).toContain(reason)
  expect(await answer(root, "check_mcdev_deployment", { businessUnit: "DEV" })).toContain(`"verdict"`)
})

it("takes no reference from a JSON value past the limit of its path", async () => {
  const json = { r__asset_key: "near", [fill("k", 0.1)]: Array(20_000).fill({ r__asset_key: "far" }) }
  const root = projectWith({ "retrieve/Retail/DEV/journey/X.journey-meta.json": json })
  const { unresolved } = JSON.parse(await answer(root, "trace_mcdev_dependencies", { item: "X", direction: "uses" }))
  expect(unresolved).toMatchObject([{ value: "near" }])
})

it("follows a field into thousands of others, and keeps the chart within its limits", async () => {
  const columns = Object.keys(keys(4000)).map((name) => `a AS ${name}`)
  const reader = (key: string) => [`retrieve/Retail/DEV/script/${key}.script-meta.json`, { r__dataExtension_key: "U" }]
  const root = projectWith({
    "retrieve/Retail/DEV/dataExtension/T.dataExtension-meta.json": {},
    "retrieve/Retail/DEV/dataExtension/U.dataExtension-meta.json": {},
    [`${QUERY}.json`]: { targetKey: "U" },
    [`${QUERY}.sql`]: `SELECT ${columns.join()} FROM T`,
    ...Object.fromEntries(Object.keys(keys(50)).map(reader)),
  })
  const usedBy = async (input: object) =>
    JSON.parse(await answer(root, "trace_mcdev_dependencies", { direction: "used-by", limit: 100, ...input }))
  const { total, mermaid: ofFields } = await usedBy({ item: "T", field: "a", depth: 2 })
  expect(total).toBe(4001)
  expect(ofFields.match(/-->/g)).toHaveLength(60)
  expect((await usedBy({ item: "U" })).mermaid).toContain("Not shown: 12 more items")
})

it("searches names for the first 12 words", async () => {
  const root = projectWith({ [`${QUERY}.json`]: { name: "1 2 3 4 5 6 7" } })
  // Half of the words must be found, and so those past the limit would rule it out.
  const query = Array.from({ length: 500 }, (_, at) => at + 1).join(" ")
  expect(await answer(root, "search_mcdev_project", { query })).toContain(`"total":1`)
})

it("answers for a project that more than 8 others have put out of memory", async () => {
  const [first, ...others] = Array.from({ length: 10 }, () => projectWith({ [`${QUERY}.json`]: { name: "Before" } }))
  for (const root of [first, ...others]) await answer(root, "search_mcdev_project", { query: "X" })
  writeFiles(first, { [`${QUERY}.json`]: { name: "After" } })
  expect(await answer(first, "search_mcdev_project", { query: "X" })).toContain("After")
})

it("cuts an overlong name", async () => {
  const root = projectWith({ "retrieve/Retail/DEV/query/X.query-meta.json": { key: "X", name: fill("n", 10) } })
  expect(await answer(root, "search_mcdev_project", { query: "X" })).toContain(`"${"n".repeat(1000)}…"`)
})

it("names a change past the limit of a diff", async () => {
  const query = (unit: string) => ({
    [`retrieve/Retail/${unit}/query/X.query-meta.json`]: { key: "X" },
    [`retrieve/Retail/${unit}/query/X.query-meta.sql`]: Object.keys(keys(50_000)).join(unit === "DEV" ? "a\n" : "b\n"),
  })
  const root = projectWith({ ...query("DEV"), ...query("PROD") })
  const sides = { source: "Retail/DEV", target: "Retail/PROD" }
  expect(await answer(root, "compare_mcdev_business_units", sides)).toContain("over 1000 lines differ")
})

it.for([
  ["ssjs", (at: number) => `var v${at + 1} = v${at} + v${at};`, 'var v0 = "T";', "DataExtension.Init(v40)"],
  ["html", (at: number) => `SET @v${at + 1} = Concat(@v${at}, @v${at})`, '%%[ SET @v0 = "T"', 'Lookup(@v40, "a") ]%%'],
] as const)("does not follow a variable in %s past its limits", async ([extension, doubling, first, last]) => {
  const file = "retrieve/Retail/DEV/script/X.script-meta"
  const code = [first, ...Array.from({ length: 40 }, (_, at) => doubling(at)), last].join("\n")
  const root = projectWith({ [`${file}.json`]: { key: "X" }, [`${file}.${extension}`]: code })
  expect(await answer(root, "trace_mcdev_dependencies", { item: "X", direction: "uses" })).toContain("run time")
})

it("gives a large source file in pages", async () => {
  const file = "retrieve/Retail/DEV/script/X.script-meta"
  const root = projectWith({ [`${file}.json`]: { key: "X" }, [`${file}.ssjs`]: fill("a", 15) })
  expect(await answer(root, "read_mcdev_artifact_source", { externalKey: "X" })).toContain(`"nextCursor"`)
})

it("does not enter folders past the limit of depth", async () => {
  const root = projectWith({ [`retrieve/Retail/DEV/folder/${"a/".repeat(40)}X.folder-meta.json`]: {} })
  expect(await answer(root, "inventory_mcdev_project_artifacts")).toContain(`"incomplete"`)
})

it.for([
  ["preview_mcdev_project_config", { proposedConfig: fill(" ", 2) }, "input-too-large"],
  ["preview_mcdev_project_config", { proposedConfig: nested(400_000) }, "complexity-limit"],
  ["preview_mcdev_project_config", { proposedConfig: `{"a":[${fill("0,", 0.1)}0]}` }, "complexity-limit"],
  ["preview_mcdev_project_command", { command: "retrieve", args: [fill("a", 3)] }, "20000"],
  ["preview_mcdev_project_command", { command: "retrieve", args: ["Retail/DEV", "query", "k".repeat(501)] }, "500"],
  ["preview_mcdev_project_command", { command: "retrieve", args: Array(1_500_000).fill(0) }, "args.0: Expected string"],
  ["search_mcdev_project", { query: fill("a ", 3) }, "2000"],
  ["inspect_mcdev_git_range", { sourceRef: fill("a", 3), targetRef: "main" }, "256"],
  ["check_mcdev_deployment", { items: [...fill("a", 0.1)] }, "100"],
  ["report_mcdev_project", { report: "schedule", between: fill("1", 3) }, "two times of day"],
  ["mcdev_get_command", { workspaceRoot: undefined, nameOrAlias: fill("a", 3) }, "200"],
  ["preview_mcdev_project_config", { proposedConfig: JSON.stringify(keys(19_000)) }, "change-limit"],
  ["mcdev_search_docs", { workspaceRoot: undefined, query: fill("a ", 3) }, "20000"],
] as const)("%s refuses an input past its limit (%#)", async ([tool, input, reason]) => {
  const { code, message } = await server.problem(tool, { workspaceRoot: projectWith(), ...input })
  expect(`${code} ${message.replaceAll(",", "")}`).toContain(reason)
})

describe("unsaved code", () => {
  const within = (depth: number, open: string, inner: string, close: string) =>
    open.repeat(depth) + inner + close.repeat(depth)
  const doubling = Array.from({ length: 40 }, (_, at) => `, c${at + 1} AS (SELECT x.a FROM c${at} x, c${at} y)`)
  const ROWS = { T: [{ a: 1 }] }
  const DEEP_SQL = `SELECT ${within(50_000, "(", "1", ")")} AS a`
  const DEEP_AMPSCRIPT = `%%=${within(20_000, "Add(1,", "1", ")")}=%%`
  const TOO_DEEP = "nests more than 200 levels"
  const [CHECK, TEST, PREVIEW] = ["check_mcdev_code", "test_mcdev_query", "preview_mcdev_content"]

  it.for([
    [CHECK, "SQL depth", { language: "sql", code: DEEP_SQL }, TOO_DEEP],
    [CHECK, "AMPscript depth", { language: "ampscript", code: DEEP_AMPSCRIPT }, "nests too deep"],
    [CHECK, "SSJS depth", { language: "ssjs", code: `a${".b()".repeat(20_000)}` }, "too deeply nested"],
    [CHECK, "words", { language: "ampscript", code: fill("%%[", 3) }, WORDS],
    [TEST, "depth", { sql: DEEP_SQL }, TOO_DEEP],
    [
      TEST,
      "values that double",
      { sql: `SELECT ${within(40, "NULLIF(", "a", ", 2)")} AS a FROM T`, rows: ROWS },
      "too large to follow",
    ],
    [
      TEST,
      "tables that double",
      { sql: `WITH c0 AS (SELECT a FROM T)${doubling.join("")} SELECT a FROM c40`, rows: ROWS },
      "too large to follow",
    ],
    [TEST, "fields", { sql: "SELECT * FROM T", rows: { T: [keys(3000)] } }, "too many columns"],
    [PREVIEW, "depth", { code: DEEP_AMPSCRIPT }, TOO_DEEP],
    [PREVIEW, "words", { code: fill("<p>", 1) }, WORDS],
    [PREVIEW, "steps", { code: "%%[ FOR @i = 1 TO 999999999 DO NEXT @i ]%%" }, "500000 steps"],
    [
      PREVIEW,
      "text",
      { code: `%%[ SET @a = "a" FOR @i = 1 TO 99 DO SET @a = Concat(@a, @a) NEXT @i ]%%` },
      "1000000 characters",
    ],
    [
      PREVIEW,
      "blocks",
      { code: `%%[ SET @a = "%%=TreatAsContent(@a)=%%" TreatAsContent(@a) ]%%` },
      "more than 20 deep",
    ],
  ] as const)("gets an answer from %s past its limit of %s", async ([tool, , input, reason]) => {
    expect(await answer(projectWith(), tool, input)).toContain(reason)
  })

  it("is checked with a fault every few characters of one long line", async () => {
    const input = { language: "ampscript", code: "%%[ SET @a = ]%%".repeat(30_000) }
    expect(await answer(projectWith(), CHECK, input)).toContain(`"error":30000`)
  })

  it("is refused past a limit by the tools that write or go online", async () => {
    const { server: full } = await servedExample()
    const refusal = async (tool: string, input: object) =>
      (await full.problem(tool, { businessUnit: "DEV", ...input })).message.replaceAll(",", "")
    expect(await refusal("edit_mcdev_project", { edit: "new-query", name: "A", sql: DEEP_SQL })).toContain(TOO_DEEP)
    expect(await refusal("edit_mcdev_project", { edit: "rename-table", item: "Orders", to: fill("a", 3) })).toContain(
      "128",
    )
    expect(await refusal("inspect_mcdev_account", { about: "sql", sql: fill("a", 1) })).toContain("1000000")
    expect(await refusal("inspect_mcdev_account", { about: "tables", items: Array(101).fill("a") })).toContain("100")
  })
})

it("refuses a whole result that would make the client hang up", async () => {
  const businessUnits = Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`BU${index}`, index + 1]))
  const root = projectWith({ ".mcdevrc.json": { credentials: { Shop: { eid: 1, businessUnits } } } })
  expect(await answer(root, "inspect_mcdev_project")).toContain("result-too-large")
})

describe("a request", () => {
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } }
  const INITIALIZE = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })
  const openHttp = async () => {
    const { url, close } = await startHttpServer(["--project", projectWith()], SMALL_HEAP)
    onTestFinished(close)
    const headers = {
      authorization: `Bearer ${TOKEN}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    }
    return async (body, more = {}) => {
      const response = await fetch(url, { method: "POST", headers: { ...headers, ...more }, body, duplex: "half" })
      await response.text()
      return response
    }
  }

  it("past the limit of stdio is refused, and the server goes on", async () => {
    const server = await connect({ env: SMALL_HEAP })
    onTestFinished(server.close)
    await expect(server.raw("mcdev_search_docs", { query: fill("a", 200) })).rejects.toThrow("larger than 4 MiB")
    await server.client.ping()
  })

  it.for([
    ["objects", () => `{"args":[${fill("{},", 3.9)}{}]}`],
    ["levels", () => `{"args":${nested(1.9 * MEGABYTE)}}`],
  ] as const)("just below its limit gets an answer, however many %s it holds", async ([, input]) => {
    const child = spawn(process.execPath, [BINARY], { env: { ...process.env, ...SMALL_HEAP } })
    onTestFinished(() => void child.kill())
    const call = `{"name":"preview_mcdev_project_command","arguments":${input()}}`
    child.stdin.write(`${INITIALIZE}\n{"jsonrpc":"2.0","id":2,"method":"tools/call","params":${call}}\n`)
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
    await lines.next()
    expect((await lines.next()).value).toContain("invalid-input")
  })

  it("past the limit of HTTP is refused before its end, and the server goes on", async () => {
    const post = await openHttp()
    const withoutEnd = new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from(fill(" ", 4.1))) })
    expect((await post(withoutEnd)).status).toBe(413)
    expect((await post(`[${fill("0,", 3.9)}0]`)).status).toBe(400)
  })

  it("for one more HTTP session ends the longest idle one", async () => {
    const post = await openHttp()
    const sessions = []
    while (sessions.length < 150) sessions.push((await post(INITIALIZE)).headers.get("mcp-session-id"))
    const ping = async (session) =>
      (await post(`{"jsonrpc":"2.0","id":2,"method":"ping"}`, { "mcp-session-id": session })).status
    expect([await ping(sessions.at(-101)), await ping(sessions.at(-100))]).toEqual([404, 200])
  })
})

describe("git's output", () => {
  const gitWith = (root: string, input: string, ...args: Array<string>) =>
    execFileSync("git", args, { cwd: root, input, encoding: "utf8" }).trim()
  const summary = (root: string, sourceRef = "HEAD") =>
    answer(root, "summarize_mcdev_changes", { sourceRef, targetRef: `${sourceRef}~1` })

  it("leaves out a committed file past the limit of size", async () => {
    const root = repositoryWith({ ".mcdevrc.json": CONFIG })
    commit(root, { [`${QUERY}.json`]: `{"key":"X"}${fill(" ", 17)}` })
    expect(await summary(root)).toContain("its JSON cannot be read")
  })

  it("is refused where the files together are too large", async () => {
    const root = repositoryWith({ ".mcdevrc.json": CONFIG })
    commit(
      root,
      Object.fromEntries(Array.from({ length: 40 }, (_, key) => [QUERY.replace("X", key) + ".json", { key }])),
    )
    // Each then reads as this one, which spares the test from writing 600 MB.
    const large = gitWith(root, fill(" ", 15), "hash-object", "-w", "--stdin")
    const replacements = git(root, "ls-tree", "-r", "HEAD", "retrieve").replace(
      /.* (\w+)\t.*/g,
      `create refs/replace/$1 ${large}`,
    )
    gitWith(root, `${replacements}\n`, "update-ref", "--stdin")
    expect(await summary(root)).toContain("too large")
  })

  it.for([
    [198, "update"],
    [200, "unknown"],
  ] as const)("is searched for a baseline behind %i later commits: %s", async ([commits, action]) => {
    const built = (key: string, name: string) => {
      const [path, text] = [`${QUERY.replace("X", key)}.json`, `${JSON.stringify({ key, name })}\n`]
      return { [path]: text, [path.replace("retrieve", "deploy")]: text }
    }
    const root = repositoryWith({ ".mcdevrc.json": CONFIG, ...built("X", "Before") })
    commit(root, { ...built("X", "After"), ...built("Busy", "0") })
    const changes = Array.from({ length: commits }, (_, at) => {
      const [[path, text]] = Object.entries(built("Busy", String(commits - at - 1)))
      return `commit refs/heads/main\ncommitter Test <test@example.com> now\ndata 0\nM 644 inline ${path}\ndata ${text.length}\n${text}`
    })
    gitWith(
      root,
      `reset refs/heads/main\nfrom refs/heads/main^0\n${changes.join("")}`,
      "fast-import",
      "--quiet",
      "--date-format=now",
    )
    const { items } = JSON.parse(await answer(root, "check_mcdev_deployment", { businessUnit: "DEV" }))
    expect(items.find(({ artifact }) => artifact.key === "X").action).toBe(action)
  })

  it("is refused where a listing is too long", async () => {
    const root = repositoryWith({ ".mcdevrc.json": CONFIG })
    // Three trees that list 64,000 files, with paths of 3,000 characters.
    const treeOf = (entry: string) =>
      gitWith(root, Array.from({ length: 40 }, (_, at) => `${entry}\t${"n".repeat(1000)}${at}\n`).join(""), "mktree")
    const files = treeOf(`100644 blob ${git(root, "rev-parse", "HEAD:.mcdevrc.json")}`)
    const tree = treeOf(`040000 tree ${treeOf(`040000 tree ${files}`)}`)
    expect(await summary(root, git(root, "commit-tree", "-p", "HEAD", "-m", "Grow", tree))).toContain("too large")
  })
})

describe("a market", () => {
  const thirty = (value: unknown) => Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`aaa${at}`, value]))
  const key = "a".repeat(60)
  const withMarket = (dev: object) =>
    projectWith({
      ".mcdevrc.json": { ...JSON.parse(CONFIG), markets: { dev, prod: {} } },
      [`${QUERY}.json`]: { key },
      [`${QUERY.replace("DEV", "PROD")}.json`]: { key },
    })

  it.for([
    [2000, true],
    [2001, false],
    [MEGABYTE, false],
  ] as const)("with a value of %i characters is looked for in a deploy: %s", async ([length, isFound]) => {
    const footer = "f".repeat(length)
    const config = JSON.parse(CONFIG)
    config.markets.dev.footer = footer
    const deployed = QUERY.replace("retrieve/Retail/DEV", "deploy/Retail/PROD")
    const root = projectWith({ ".mcdevrc.json": config, [`${deployed}.json`]: { key: "X", description: footer } })
    const { groups } = JSON.parse(await answer(root, "check_mcdev_deployment", { businessUnit: "PROD" }))
    expect(groups.some(({ rule }) => rule === "foreign-market-value")).toBe(isFound)
  })

  it("whose pattern multiplies the text stops a comparison", async () => {
    const sides = { source: "Retail/DEV", target: "Retail/PROD", sourceMarket: "dev", targetMarket: "prod" }
    const root = withMarket(thirty({ search: ".*?", replace: "" }))
    expect(await answer(root, "compare_mcdev_business_units", sides)).toContain("slow-market-pattern")
  })

  it.for([
    ["whose pattern backtracks", { slow: { search: "(a+)+b", replace: "" } }],
    ["whose values match their own variables", thirty("a")],
  ] as const)("%s puts the whole type at stake in a build", async ([, market]) => {
    const args = `--bf Retail/DEV --bt Retail/PROD --mf dev --mt prod -m query:${key} --no-purge`.split(" ")
    const preview = await answer(withMarket(market), "preview_mcdev_project_command", { command: "build", args })
    expect(preview).toContain("retrieve/Retail/PROD/query/X.query-meta.json")
  })
})
