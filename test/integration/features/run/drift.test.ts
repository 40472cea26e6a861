import { execFile } from "node:child_process"
import { describe, expect, it } from "vitest"
import { BINARY } from "../../../support/client.ts"
import { ALL_RIGHTS, buildOf, deployExample, jsonIn, PROD, QUERY, sqlIn, WRITE } from "../../../support/deploys.ts"
import { MCDEV_VERSIONS } from "../../../support/exampleProject.ts"
import { filesBelow } from "../../../support/runs.ts"

const FROM_RETRIEVE = `deploy Retail/PROD query ${QUERY} --fromRetrieve`
const STOPPED = {
  outcome: "blocked",
  succeeded: false,
  diagnosis: [{ code: "target-changed" }, { code: "target-changed" }],
}
const SENT = { succeeded: true, diagnosis: [] }

describe.each(MCDEV_VERSIONS)("with mcdev %s", (version) => {
  it("a hotfix stops a deploy, is overwritten only by name, and is kept", async () => {
    const { server, hotfix, liveSql, writes, state } = await deployExample(WRITE, version)
    await server.run(buildOf(`query:${QUERY}`))
    hotfix("c.Country <> 'XX'")

    const stopped = await server.run("deploy Retail/PROD", { skipCheck: true, overwrite: ["query:Another"] })
    expect(stopped).toMatchObject(STOPPED)
    expect(stopped.diagnosis[0].fix).toContain(`["query:${QUERY}"]`)
    // The diff is the colleague's, and does not hold the user's own change from 180 days to 120.
    expect(stopped.diagnosis[1].message).toContain("+    AND c.Country <> 'XX'")
    expect(stopped.diagnosis[1].message).not.toContain("-120")
    expect(writes()).toEqual([])

    expect(await server.run("deploy Retail/PROD", { overwrite: [`query:${QUERY}`] })).toMatchObject(SENT)
    expect(liveSql()).not.toContain("'XX'")
    const kept = Object.entries(filesBelow(state)).filter(([, text]) => text.includes("'XX'"))
    expect(kept.map(([path]) => path)).toContainEqual(expect.stringContaining(sqlIn("replaced/Retail/PROD")))
  })

  it("each type goes through twice, although the server adds defaults and mcdev formats its reply", async () => {
    const { server, git, amend, append } = await deployExample(WRITE, version)
    const items =
      "dataExtension:Orders dataExtension:TopProducts script:ExpireVouchers asset:Welcome_DEV asset:Footer_DEV importFile:ImportOrders event:NewCustomerEntry journey:WelcomeJourney"
    const DEV = "retrieve/Retail/DEV"
    for (const round of ["first", "second"]) {
      amend(jsonIn(DEV, "dataExtension", "TopProducts"), { Description: round })
      amend(jsonIn(DEV, "dataExtension", "Orders"), { Description: round })
      amend(jsonIn(DEV, "importFile", "ImportOrders"), { description: round })
      amend(jsonIn(DEV, "journey", "WelcomeJourney"), { description: round })
      amend(jsonIn(DEV, "event", "NewCustomerEntry"), { description: round })
      append(`${DEV}/script/ExpireVouchers.script-meta.ssjs`, `var ${round}="x"`)
      append(`${DEV}/asset/block/Footer_DEV.asset-block-meta.html`, `<P class=a>${round}<br></P>`)
      expect(await server.run(buildOf(items))).toMatchObject({ succeeded: true })
      const deployed = await server.run("deploy Retail/PROD", { skipCheck: true })
      expect(deployed.diagnosis, round).toEqual([])
      git("checkout", "--", PROD)
    }
  })
})

describe("the version that the user last had", () => {
  it("is our own deploy of an automation, until a colleague takes a step out", async () => {
    const { server, amend, prod } = await deployExample()
    const deploy = (description) => {
      amend(jsonIn(PROD, "automation", "NightlyOrders"), { description })
      return server.run("deploy Retail/PROD automation NightlyOrders --fromRetrieve")
    }
    expect([await deploy("First"), await deploy("Second")]).toMatchObject([SENT, SENT])
    prod.change("automation", "NightlyOrders", { steps: prod.find("automation", "NightlyOrders").steps.slice(0, -1) })
    expect(await deploy("Third")).toMatchObject(STOPPED)
  })

  it("is still known after edits of the retrieved copy, committed or not, and with CRLF", async () => {
    const { server, append, git, read, write, liveSql } = await deployExample()
    append(sqlIn(PROD), "    AND 1 = 1")
    git("commit", "--all", "--message=First edit")
    append(sqlIn(PROD), "    AND 2 = 2")
    for (const path of [sqlIn(PROD), jsonIn(PROD, "query", QUERY)])
      write({ [path]: read(path).replaceAll("\n", "\r\n") })
    expect(await server.run(FROM_RETRIEVE)).toMatchObject({ ...SENT, files: { uncommitted: [] } })
    append(sqlIn(PROD), "    AND 3 = 3")
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(SENT)
    expect(liveSql()).toContain("3 = 3")
  })

  it("is the hotfix once a run has retrieved it, but not after that is undone", async () => {
    const { server, append, hotfix } = await deployExample()
    hotfix("1 = 1")
    await server.undo(await server.run(`retrieve Retail/PROD query ${QUERY}`))
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(STOPPED)
    await server.run("retrieve Retail/PROD query")
    append(sqlIn(PROD), "    AND 2 = 2")
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(SENT)
  })

  it("is the hotfix after a retrieve in a terminal, whether that is committed, built over or edited", async () => {
    const { server, append, hotfix, mcdev, git } = await deployExample()
    const retrieveHotfix = (number) => (
      hotfix(`${number} = ${number}`),
      mcdev("retrieve", "Retail/PROD", "query", QUERY)
    )
    await retrieveHotfix(1)
    append(sqlIn(PROD), "    AND 'edited' <> ''")
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(SENT)

    await retrieveHotfix(2)
    await server.run(buildOf(`query:${QUERY}`))
    expect(await server.run("deploy Retail/PROD")).toMatchObject(SENT)

    await retrieveHotfix(3)
    git("commit", "--all", "--message=Retrieve PROD")
    await mcdev(...buildOf(`query:${QUERY}`).split(" "))
    expect(await server.run("deploy Retail/PROD")).toMatchObject(SENT)
  })

  it("is not an older one to which a colleague went back", async () => {
    const { server, append, prod, liveSql } = await deployExample()
    const original = liveSql()
    append(sqlIn(PROD), "    AND 1 = 1")
    await server.run(FROM_RETRIEVE)
    prod.change("query", QUERY, { queryText: original })
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(STOPPED)
  })

  it("differs from a change that left the date alone, but not from a mere save or from other formatting", async () => {
    const { server, prod, liveSql, append } = await deployExample()
    const original = liveSql()
    prod.find("query", QUERY).queryText += " AND 1 = 1"
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(STOPPED)
    prod.change("query", QUERY, { queryText: original.replace(/\s+/g, " ").replace("SELECT", "select") })
    append(sqlIn(PROD), "    AND 2 = 2")
    expect(await server.run(FROM_RETRIEVE)).toMatchObject(SENT)
  })

  it("is what mcdev's formatter made of the live code", async () => {
    const { server, prod, mcdev, git, append } = await deployExample()
    prod.change("asset", "Header_PROD", { content: "<DIV style='color:red;margin:0'>Hello<BR></DIV>" })
    await mcdev("retrieve", "Retail/PROD", "asset", "Header_PROD")
    git("commit", "--all", "--message=Retrieve")
    append(`${PROD}/asset/block/Header_PROD.asset-block-meta.html`, "<p>More</p>")
    expect(await server.run("deploy Retail/PROD asset Header_PROD --fromRetrieve")).toMatchObject(SENT)
  })

  it("does not exist for a table that a colleague made under the key of a new one", async () => {
    const { server, cloud, read, amend, writes } = await deployExample(ALL_RIGHTS)
    const table = jsonIn("retrieve/Retail/DEV", "dataExtension", "TopProducts")
    cloud.put("PROD", {
      [jsonIn(".", "dataExtension", "TopProducts")]: { ...JSON.parse(read(table)), Description: "Theirs" },
    })
    amend(table, {
      c__retentionPolicy: "allRecords",
      DataRetentionPeriodLength: 1,
      c__dataRetentionPeriodUnitOfMeasure: "Days",
    })
    await server.run(buildOf("dataExtension:TopProducts"))
    const stopped = await server.run("deploy Retail/PROD")
    expect(stopped).toMatchObject(STOPPED)
    expect(stopped.diagnosis[1].message).toContain("that you never retrieved")
    expect(writes()).toEqual([])
  })

  it("also guards a delete, and an item that mcdev finds by a suffix or a name", async () => {
    const { server, hotfix, prod, amend, writes } = await deployExample(ALL_RIGHTS)
    hotfix("1 = 1")
    expect(await server.run(`delete Retail/PROD query ${QUERY}`)).toMatchObject(STOPPED)

    prod.change("dataExtension", "RunLog", { Description: "Theirs" })
    amend(
      jsonIn(PROD, "dataExtension", "RunLog"),
      { CustomerKey: "Run" },
      jsonIn("deploy/Retail/PROD", "dataExtension", "Run"),
    )
    for (const option of ["--matchName", "--keySuffix Log"]) {
      expect(await server.run(`deploy Retail/PROD ${option}`, { skipCheck: true }), option).toMatchObject(STOPPED)
    }
    expect(writes()).toEqual([])
  })
})

it("the offline check sees an edit that was committed in the retrieve folder and copied to the deploy folder", async () => {
  const { server, append, git, read, write } = await deployExample([])
  append(sqlIn(PROD), "    AND c.Country <> 'XX'")
  git("commit", "--all", "--message=Edit")
  for (const path of [sqlIn(PROD), jsonIn(PROD, "query", QUERY)])
    write({ [path.replace("retrieve", "deploy")]: read(path) })
  const { items } = await server.call("check_mcdev_deployment", { businessUnit: "PROD" })
  expect(items).toMatchObject([{ action: "update", baseline: "git" }])
})

describe("inspect_mcdev_account", () => {
  it("ends a call from a shell with 1 on drift", async () => {
    const { root, mcdevPackage, hotfix } = await deployExample([])
    const input = JSON.stringify({ about: "drift", businessUnit: "PROD", metadataType: "query" })
    const args = [BINARY, "call", "inspect_mcdev_account", input, "--project", root, "--mcdev", mcdevPackage]
    const exitCode = () => new Promise((resolve) => execFile(process.execPath, args).on("close", resolve))
    expect(await exitCode()).toBe(0)
    hotfix("1 = 1")
    expect(await exitCode()).toBe(1)
  })

  it("lists what differs from the retrieved copy, and changes nothing", async () => {
    const { server, hotfix, prod, cloud, read, append, amend, files, writes } = await deployExample([])
    const drift = (input = {}) =>
      server.call("inspect_mcdev_account", { about: "drift", businessUnit: "PROD", ...input })
    expect(await drift()).toMatchObject({ drifted: false, items: [] })

    hotfix("1 = 1")
    prod.remove("dataExtension", "SpringSale2026")
    append(sqlIn(PROD, "FindNewCustomers"), "    AND 2 = 2")
    const table = jsonIn(".", "dataExtension", "TopProducts")
    cloud.put("PROD", { [table]: read(`retrieve/Retail/DEV/${table}`) })
    amend(jsonIn(PROD, "dataExtension", "RunLog"), { CustomerKey: "Draft" }, jsonIn(PROD, "dataExtension", "Draft"))
    const before = files()
    const { items, drifted } = await drift()
    expect([
      drifted,
      ...items.map(({ artifact, status, changedIn }) => `${artifact.key} ${status} ${changedIn}`),
    ]).toEqual([
      true,
      `${QUERY} changed server`,
      "SpringSale2026 deleted undefined",
      "TopProducts new undefined",
      "FindNewCustomers changed project",
      "Draft not-deployed project",
    ])
    expect(items[0].changes[0].diff).toContain("+    AND 1 = 1")
    expect(await drift({ items: ["Find Lapsed Customers", "dataExtension:TopProducts"] })).toMatchObject({
      total: 2,
      compared: 2,
    })
    expect(await drift({ metadataType: "automation" })).toMatchObject({ drifted: false, compared: 2 })
    expect([files(), writes()]).toEqual([before, []])
  })

  it("does not take mcdev's formatting for a change where the copy was written by hand and deployed", async () => {
    const { server, write, append, git, prod } = await deployExample()
    const file = `${PROD}/asset/block/Header_PROD.asset-block-meta.html`
    const html = "<DIV style='color:red;margin:0'>Hello<BR></DIV>"
    write({ [file]: html })
    await server.run("deploy Retail/PROD asset Header_PROD --fromRetrieve")
    write({ [file]: html })
    git("commit", "--all", "--message=Deploy the header")
    const request = { about: "drift", businessUnit: "PROD", metadataType: "asset" }
    const drift = async () => (await server.call("inspect_mcdev_account", request)).items
    expect(await drift()).toEqual([])
    append(file, "<p>Mine</p>")
    expect(await drift()).toMatchObject([{ status: "changed", changedIn: "project" }])
    prod.change("asset", "Header_PROD", { content: `${html}<p>Theirs</p>` })
    expect(await drift()).toMatchObject([{ status: "changed", changedIn: "server" }])
  })

  it("does not take an item that was only built for one that was deleted on the server", async () => {
    const { server } = await deployExample([])
    await server.run(buildOf("dataExtension:TopProducts"))
    const request = { about: "drift", businessUnit: "PROD", metadataType: "dataExtension" }
    expect(await server.call("inspect_mcdev_account", request)).toMatchObject({
      differences: { deleted: 0, notDeployed: 1 },
      items: [{ artifact: { key: "TopProducts" }, status: "not-deployed", changedIn: "project" }],
    })
  })

  it("does not take a committed item for deleted that was made by an edit, or by hand", async () => {
    const { server, git, amend, prod } = await deployExample([])
    const sql = "SELECT CustomerId FROM Orders"
    await server.call("edit_mcdev_project", {
      edit: "new-query",
      businessUnit: "PROD",
      name: "Added",
      sql,
      apply: true,
    })
    const byHand = { key: "ByHand", name: "By hand", createdDate: undefined, modifiedDate: undefined }
    amend(jsonIn(PROD, "query", QUERY), byHand, jsonIn(PROD, "query", "ByHand"))
    git("add", "--all")
    git("commit", "--message=Add queries")
    prod.remove("query", QUERY)
    expect(await server.call("inspect_mcdev_account", { about: "drift", businessUnit: "PROD" })).toMatchObject({
      differences: { deleted: 1, notDeployed: 3 },
    })
  })

  it("checks a deploy against what is live, not against the files", async () => {
    const { server, hotfix, prod, cloud, read } = await deployExample([])
    const check = () => server.call("inspect_mcdev_account", { about: "deploy", businessUnit: "PROD" })
    const rulesOf = ({ findings }) => findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)
    await server.run(buildOf(`query:${QUERY} query:BuildTopProducts`))
    expect(rulesOf(await check())).toEqual(["broken-reference"])

    // The table that the new query fills exists after all, although no file of PROD shows it.
    const table = jsonIn(".", "dataExtension", "TopProducts")
    cloud.put("PROD", { [table]: read(`retrieve/Retail/DEV/${table}`) })
    expect(await check()).toMatchObject({ counts: { error: 0 }, actions: { update: 1, create: 1 } })

    hotfix("1 = 1")
    prod.remove("dataExtension", "LapsedCustomers")
    expect(rulesOf(await check()).sort()).toEqual(["broken-reference", "target-changed"])
  })
})
