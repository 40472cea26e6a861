import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { diskFile } from "../../../../src/core/project/diskFile.ts"
import { readMetadata } from "../../../../src/core/project/items/build.ts"
import { scanFile } from "../../../../src/core/project/references/scanner.ts"
import { openLocalView } from "../../../../src/services/ProjectFiles.ts"
import { AreaIndex } from "../../../../src/services/projectIndex/AreaIndex.ts"
import { Helper } from "../../../../src/services/projectIndex/Helper.ts"
import { helperThread } from "../../../../src/services/projectIndex/helperThread.ts"
import { ReadAhead } from "../../../../src/services/projectIndex/ReadAhead.ts"
import { makeReader } from "../../../../src/services/projectIndex/reader.ts"
import { StatAhead, statAll } from "../../../../src/services/projectIndex/StatAhead.ts"
import { folderWith, writeFiles } from "../../../support/files.ts"
import { generateProject } from "../../../support/generator/index.ts"
import { DEV, projectWith } from "../../../support/items.ts"

// A helper that fails goes unnoticed by design, so only these tests show that it works.

const area = { rootKind: "retrieve", path: "retrieve/Group/Global", credential: "Group", businessUnit: "Global" }
const finish = (step) => {
  while (step());
}
const opened = (root) => {
  const index = new AreaIndex(area)
  onTestFinished(() => index.tree.stopWatching())
  const list = (send = () => {}) => {
    const view = openLocalView(root)
    const source = { view, ahead: new StatAhead(send), startedAt: Date.now() }
    const refresh = index.tree.refresh(view.resolve(area.path), false, source)
    finish(refresh.list)
    return () => (finish(refresh.check), index.states())
  }
  return list
}
const started = () => {
  const helper = new Helper(helperThread.url)
  onTestFinished(() => helper.stop())
  return helper
}
const manyScripts = () =>
  folderWith(
    Object.fromEntries(Array.from({ length: 2500 }, (_, n) => [`${area.path}/script/${n}.script-meta.json`, "{}"])),
  )

describe.skipIf(availableParallelism() < 2 || !process.features.typescript)("the thread", () => {
  it("looks at files as the main thread does, and leaves it the unusual ones", async () => {
    const folder = join(manyScripts(), area.path, "script")
    fs.linkSync(join(folder, "0.script-meta.json"), join(folder, "hard"))
    fs.symlinkSync("1.script-meta.json", join(folder, "soft"))
    fs.mkdirSync(join(folder, "folder"))
    const ordinary = Array.from({ length: 2499 }, (_, n) => `${n + 1}.script-meta.json`)
    await setTimeout(40)
    const helper = started()
    const names = ["hard", "soft", "folder", "gone", ...ordinary]
    const jobs = []
    const listed = new StatAhead((job) => jobs.push(job)).add(folder, names)
    helper.send(jobs[0])
    // The helper works from the last name to the first, and leaves alone those that were asked for too early.
    await vi.waitUntil(() => Atomics.load(jobs[0].done, 0) === names.length, { timeout: 60_000 })
    expect(names.map((_name, position) => listed.lookedAt(position))).toEqual([
      ...Array(4),
      ...ordinary.map((name) => diskFile(folder, name, fs.lstatSync(join(folder, name)), Date.now())),
    ])
  })

  it("reads JSON as the main thread does, and each item is handed out once", async () => {
    const { root } = generateProject(folderWith(), { shape: "oneUnit", scale: 0.06 })
    const states = opened(root)()()
    const ahead = new ReadAhead(started(), "item", root)
    ahead.add(states.slice(0, 120))
    ahead.add(states.slice(120))
    const turns = []
    for (let turn = ahead.next(); turn; turn = ahead.next()) {
      turns.push(turn)
      if (!turn.ofMetadata) await setTimeout(50)
    }
    expect(turns.map(({ state }) => state.path).sort()).toEqual(states.map(({ path }) => path))
    const prepared = turns.filter(({ ofMetadata }) => ofMetadata)
    expect(prepared.length).toBeGreaterThan(0)
    for (const { state, ofMetadata } of prepared) {
      expect(ofMetadata).toEqual(readMetadata(state.files.metadata, makeReader(openLocalView(root).read), scanFile))
    }
  })
})

it("trusts no status of a file that was written after the look began", () => {
  const root = folderWith({ file: "" })
  const stats = fs.lstatSync(join(root, "file"))
  const changedAt = (lookedAt) => diskFile(root, "file", stats, stats.ctimeMs + lookedAt).changedAt
  expect([-500, 5, 5000].map(changedAt)).toEqual([Number.NaN, Number.NaN, stats.ctimeMs])
})

it("is done without where threads are forbidden", () => {
  const root = projectWith(
    Object.fromEntries(Array.from({ length: 2500 }, (_, n) => [`${DEV}/script/${n}.script-meta.json`, "{}"])),
  )
  const node = ["--permission", "--allow-fs-read=*", "--allow-fs-write=*", "dist/bin.js"]
  const call = ["call", "search_mcdev_project", '{"query":"2499"}', "--project", root]
  expect(JSON.parse(execFileSync(process.execPath, [...node, ...call], { encoding: "utf8" })).items[0].key).toBe("2499")
})

it("does not let an abandoned refresh's older look hide an edit", async () => {
  const root = manyScripts()
  const list = opened(root)
  const finishFirst = list(statAll)
  writeFiles(root, { [`${area.path}/script/0.script-meta.json`]: "{ }" })
  await setTimeout(20)
  expect(list()()[0].files.metadata.disk.bytes).toBe(3)
  expect(finishFirst()[0].files.metadata.disk.bytes).toBe(3)
})

it.each(["bin", "lib"])("has its program in the %s bundle", async (bundle) => {
  const { helperThread } = await import(new URL(`../../../../dist/${bundle}-helperThread.js`, import.meta.url).href)
  expect(helperThread).toEqual({ url: expect.stringContaining("helperThread"), serve: expect.any(Function) })
})

it("loads neither the tools nor the protocol to screen files", () => {
  const chunks = new Set(["bin-screenAhead.js"])
  for (const chunk of chunks) {
    const code = fs.readFileSync(join("dist", chunk), "utf8")
    for (const [, imported] of code.matchAll(/from ?"\.\/([^"]+)"/g)) chunks.add(imported)
  }
  expect(chunks).toContain("bin-items.js")
  expect([...chunks].filter((chunk) => /tools|protocol/.test(chunk))).toEqual([])
})
