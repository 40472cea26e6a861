import { globSync, rmSync, truncateSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { ALL_RIGHTS, deployExample, jsonIn, PROD, QUERY, sqlIn } from "../../../support/deploys.ts"
import { times } from "../../../support/generator/random.ts"

const TOOL = "rollback_mcdev_deployment"

it("pages through the plan for hundreds of items, and counts the losses that it does not list", async () => {
  const { server, cloud, read } = await deployExample(ALL_RIGHTS)
  const keys = times(300, (number) => `Query${number}`)
  const model = JSON.parse(read(jsonIn(PROD, "query", QUERY)))
  for (const key of keys) {
    cloud.put("PROD", {
      [jsonIn(".", "query", key)]: { ...model, key, name: key },
      [sqlIn(".", key)]: read(sqlIn(PROD)),
    })
  }
  await server.run("retrieve Retail/PROD query")
  const { operationId } = await server.run(`delete Retail/PROD query ${keys.join()}`)

  const pages = [await server.call(TOOL, { operationId })]
  while (pages.at(-1).nextCursor) pages.push(await server.call(TOOL, { operationId, cursor: pages.at(-1).nextCursor }))
  expect(Math.max(...pages.map((page) => JSON.stringify(page).length))).toBeLessThan(10_000)
  const planned = pages.flatMap(({ plan }) => plan.map(({ artifact }) => artifact.key))
  expect([planned.length, new Set(planned)]).toEqual([keys.length, new Set(keys)])
  const { irreversible } = pages[0]
  expect(irreversible.at(-1)).toContain(`${keys.length - irreversible.length + 1} more`)
})

it.each([
  ["is gone", "*", rmSync],
  ["has lost its JSON", "*.json", rmSync],
  ["has lost its code", "*.sql", rmSync],
  ["is cut off", "*.json", (file) => writeFileSync(file, '{"key": "Find')],
  ["is past the limit of size", "*.sql", (file) => truncateSync(file, 200 * 2 ** 20)],
])("neither deletes nor damages a live item whose kept version %s", async (_, files, damage) => {
  const { server, append, state, liveSql, writes } = await deployExample(ALL_RIGHTS)
  append(sqlIn(PROD), "    AND 1 = 1")
  const { operationId } = await server.run(`deploy Retail/PROD query ${QUERY} --fromRetrieve`)
  const kept = globSync(join(state, "operations", "*", operationId, "replaced", "**", "query", files))
  expect(kept).not.toEqual([])
  for (const file of kept) damage(file)
  const before = [liveSql(), writes().length]

  const result = await server.call(TOOL, { operationId, apply: true, deleteCreated: true })
  expect([liveSql(), writes().length, result.applied]).toEqual([...before, false])
  expect(JSON.stringify([result.irreversible, result.diagnosis])).toMatch(
    /gone from the state folder|deployment-blocked/,
  )
})
