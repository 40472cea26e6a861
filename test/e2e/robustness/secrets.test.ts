import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { connect } from "../../support/client.ts"
import { openExampleProject } from "../../support/exampleProject.ts"
import { ACCESS_TOKEN_PREFIX, CLIENT_SECRET } from "../../support/fakeCloud/index.ts"
import { folderWith, writeFiles } from "../../support/files.ts"
import { EXAMPLE_WORDS, sensibleInputs } from "../../support/inputs.ts"
import { filesBelow } from "../../support/runs.ts"
import { SECRET, SECRET_SPELLINGS } from "../../support/secrets.ts"
import { type Answer, answeringTools, EDIT, FUZZ, sweep } from "./sweep.ts"

/** Even the start of a secret, as a cut would leave it, is a leak. */
const LEAK = new RegExp([SECRET.slice(0, 6), CLIENT_SECRET, ACCESS_TOKEN_PREFIX].join("|"), "i")
const leaksIn = (texts: Record<string, string>) =>
  Object.entries(texts).flatMap(([place, text]) => {
    const at = text.search(LEAK)
    return at < 0 ? [] : [`${place}: ${text.slice(Math.max(0, at - 80), at + 30)}`]
  })

const KEYS = SECRET_SPELLINGS.map((_, index) => `Login${index}`)

/** One script for each spelling, which also stands in its JSON, where it is cut after 300 characters or 120. */
const scriptsIn = (folder: string, padding: number) =>
  Object.fromEntries(
    SECRET_SPELLINGS.flatMap((code, index) => {
      const key = KEYS[index]
      const description = `${"-".repeat(Math.max(0, padding - 10 - code.indexOf(SECRET)))} ${code}`
      return [
        [
          `${folder}/script/${key}.script-meta.json`,
          { key, name: key, description, token: SECRET + padding, r__folder_Path: "Scripts" },
        ],
        [`${folder}/script/${key}.script-meta.ssjs`, `// ${folder}\n${code}\n`],
      ]
    }),
  )

/** Each uses the secret where nothing shows what it is, and names a table that an edit renames. */
const CONTENT = `%%[ SET @apiKey = "${SECRET}" SET @code = Lookup("Vouchers", "Code", "CustomerId", @apiKey)
IF @code != "${SECRET}" THEN InsertDE("RunLog", "Message", @apiKey) ENDIF ]%%<a href="https://example.com/%%=v(@apiKey)=%%">%%=v(@apiKey)=%%</a>`
const SQL = `SELECT Code FROM Vouchers WHERE Code <> 'https://example.com/token?client_secret=${SECRET}'`

it("no result, resource, audit log or state file holds a planted secret", { timeout: 120_000 * FUZZ }, async () => {
  const project = await openExampleProject()
  onTestFinished(project.close)
  const { root, git } = project
  const config = JSON.parse(readFileSync(join(root, ".mcdevrc.json"), "utf8"))
  // Up to mcdev 3, the config held the login.
  Object.assign(config.credentials.Retail, { clientId: "id", clientSecret: SECRET, tenant: "tenant" })
  Object.assign(config.markets.dev, { clientSecret: SECRET, token: `${SECRET}Dev` })
  Object.assign(config.markets.prod, { clientSecret: `${SECRET}Prod` })
  await project.mcdev("retrieve", "Retail/DEV", "script", "ExpireVouchers", "--api", "log")
  writeFiles(root, {
    ".mcdevrc.json": config,
    "logs/2030-01-01T00.00.00.000Z.log": [
      "00:00:00 debug: :: mcdev 9.0.3 :: ⚡ mcdev retrieve Retail/DEV",
      ...SECRET_SPELLINGS.map((text) => `00:00:01 error: ${text}`),
    ].join("\n"),
    "retrieve/Retail/DEV/asset/other/VoucherCode_DEV.asset-other-meta.amp": CONTENT,
    "retrieve/Retail/DEV/query/BuildTopProducts.query-meta.sql": SQL,
    ...scriptsIn("retrieve/Retail/DEV", 300),
    ...scriptsIn("retrieve/Retail/PROD", 120),
  })
  git("add", "--all")
  git("commit", "--quiet", "--message=Add scripts")
  writeFiles(root, { ...scriptsIn("deploy/Retail/PROD", 0), ...scriptsIn("retrieve/Retail/DEV", 301) })

  const own = folderWith()
  const folders = ["--state-dir", join(own, "state"), "--audit-log", join(own, "audit.jsonl")]
  const launch = ["--project", root, "--mcdev", project.mcdevPackage, ...folders]
  const server = await connect({ args: launch })
  onTestFinished(server.close)

  const answers: Array<Answer> = []
  const ask = async (tool: string, input: object) => {
    const result = await server.raw(tool, input)
    answers.push({ tool, input, result })
    return result.structuredContent
  }
  const words = {
    ...EXAMPLE_WORDS,
    item: KEYS,
    externalKey: [...KEYS, ".mcdev-auth.json"],
    items: KEYS.map((key) => [key]),
    metadataType: ["script"],
    limit: [25],
    apply: [false],
    proposedConfig: ["{}", JSON.stringify(config), JSON.stringify({ ...config, markets: {} }).slice(0, -1)],
  }
  answers.push(...(await sweep(server, (schema) => sensibleInputs(schema, words), 10 * FUZZ)))
  const answerOf = async (tool: string, input: object) => {
    const answer = await ask(tool, { businessUnit: "DEV", ...input })
    expect(answer, `${tool} ${JSON.stringify(input)}`).toBeDefined()
    return answer
  }
  for (const item of [...KEYS, "VoucherCode_DEV", "BuildTopProducts"]) {
    for (const tool of ["describe_mcdev_artifact", "check_mcdev_code"]) await answerOf(tool, { item })
  }
  await answerOf("test_mcdev_query", { item: "BuildTopProducts" })
  await answerOf(EDIT, { edit: "rename-table", item: "Vouchers", to: "Coupons" })
  await answerOf(EDIT, { edit: "fix" })
  for (const about of ["drift", "deploy"]) {
    await answerOf("inspect_mcdev_account", { about, businessUnit: "PROD", metadataType: "script" })
  }
  for (const report of ["overview", "schedule", "privacy", "cleanup"])
    await answerOf("report_mcdev_project", { report })
  const written = [
    await answerOf("report_mcdev_project", { report: "map" }),
    await answerOf("preview_mcdev_content", { item: "VoucherCode_DEV" }),
    await answerOf("preview_mcdev_content", { item: "Welcome_DEV" }),
  ].map(({ file }) => [file, readFileSync(file, "utf8")])
  for (const query of ["Zq", "secret"]) {
    await ask("search_mcdev_project", { query, in: "content", businessUnit: "DEV", limit: 500 })
  }
  await ask("search_mcdev_project", { query: `client_secret=${SECRET}` })

  // A second server has the grant, so that the sweep above could deploy nothing.
  const writer = await connect({ args: [...launch, "--allow-write", "Retail/DEV"] })
  onTestFinished(writer.close)
  const write = async (tool: string, input: object) => {
    const result = await writer.raw(tool, input)
    answers.push({ tool, input, result })
    return result.structuredContent
  }
  const deploy = { command: `deploy Retail/DEV script ${KEYS.join()} --fromRetrieve`, skipCheck: true }
  await write("run_mcdev_command", deploy)
  writeFiles(root, scriptsIn("retrieve/Retail/DEV", 302))
  const { operationId } = await write("run_mcdev_command", deploy)
  const rollback = { operationId, apply: true, skipCheck: true }
  const live = project.cloud.unit("DEV").find("script", KEYS[0])
  project.cloud.unit("DEV").change("script", KEYS[0], { script: `${String(live.script)}\n${SECRET_SPELLINGS[1]}` })
  expect(await write("rollback_mcdev_deployment", rollback)).toMatchObject({ outcome: "blocked" })
  const overwrite = [`script:${KEYS[0]}`]
  expect(await write("rollback_mcdev_deployment", { ...rollback, overwrite })).toMatchObject({ applied: true })
  await writer.close()

  const retrieve = async () => {
    const run = await ask("run_mcdev_command", { command: "retrieve", args: ["Retail/DEV", "script"] })
    await ask("get_mcdev_operation", { operationId: run?.operationId, list: "output", limit: 500 })
    await ask("diagnose_mcdev_retrieve_logs", {})
    return run?.succeeded
  }
  expect(await retrieve()).toBe(true)
  // The JSON parser quotes the text around the damage.
  const auth = readFileSync(join(root, ".mcdev-auth.json"), "utf8")
  writeFiles(root, { ".mcdev-auth.json": auth.replace(`"${CLIENT_SECRET}"`, SECRET) })
  expect(await retrieve()).toBe(false)

  const isSource = ({ tool }: Answer) => tool === "read_mcdev_artifact_source"
  expect(JSON.stringify(answers.filter(isSource))).toContain(SECRET)
  expect(JSON.stringify(answers.filter(isSource))).not.toContain(CLIENT_SECRET)
  expect(answeringTools(answers)).toContain("audit_mcdev_project")
  const results = answers.filter((answer) => !isSource(answer))
  const texts = Object.fromEntries(results.map(({ tool, result }, at) => [`${tool} ${at}`, JSON.stringify(result)]))
  Object.assign(texts, Object.fromEntries(written))
  for (const { uri } of (await server.client.listResources()).resources) {
    texts[uri] = JSON.stringify(await server.client.readResource({ uri }))
  }
  await server.close()
  const stored = Object.entries(filesBelow(own))
  expect(stored.map(([path]) => path)).toContain("audit.jsonl")
  // A backup of a script is a copy of it.
  const isBackup = (path: string) => /\/(?:originals|sent|replaced|downloaded)\/.*\.script-meta\./.test(path)
  expect(leaksIn({ ...texts, ...Object.fromEntries(stored.filter(([path]) => !isBackup(path))) })).toEqual([])
})
