import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { openLocalView } from "../../../../src/services/ProjectFiles.ts"
import { ProjectIndex } from "../../../../src/services/ProjectIndex.ts"
import { screenAhead, screenJobRunner } from "../../../../src/services/projectIndex/screenAhead.ts"
import { Workspace } from "../../../../src/services/Workspace.ts"
import { folderWith, writeFiles } from "../../../support/files.ts"
import { generateProject } from "../../../support/generator/index.ts"
import { inProcess } from "../../../support/tools.ts"

it("gets from the helper thread's work what it finds by itself", async () => {
  const { root, items } = generateProject(folderWith(), { seed: 3, scale: 0.06 })
  const pages = items.flatMap(({ companions }) => companions).filter((path) => path.endsWith(".html"))
  const planted = ["<p>Nothing but plain text</p>", "<p>%%FirstName%% and more</p>", "<<<<<<< HEAD\n<p>Hello</p>"]
  writeFiles(root, Object.fromEntries(planted.map((text, index) => [pages[index], text])))
  const outlines = await inProcess({ projects: [root] }).runtime.runPromise(
    Effect.flatMap(
      Workspace.use(({ open }) => open(root)),
      (project) => ProjectIndex.use((index) => index.outlines(project)),
    ),
  )
  const view = openLocalView(root)
  const sent = []

  const alone = screenAhead(view, outlines, () => {})
  const helped = screenAhead({ ...view, borrow: () => "unreadable" }, outlines, (job) => sent.push(job))
  sent.forEach(screenJobRunner(root))

  // The items whose files fill no batch are left to the thread that asks, which here cannot read them.
  const inBatch = outlines.slice(0, outlines.findLastIndex((item) => helped(item).suspectFiles.length === 0) + 1)
  expect(inBatch.length).toBeGreaterThan(outlines.length / 2)
  expect(inBatch.map(helped)).toEqual(inBatch.map(alone))
  const screenings = inBatch.map(helped)
  const suspect = screenings.flatMap(({ suspectFiles }) => suspectFiles.map(({ path }) => path))
  const withCode = screenings.flatMap(({ filesWithCode }) => [...filesWithCode].map(({ path }) => path))
  expect(planted.map((_, index) => [suspect.includes(pages[index]), withCode.includes(pages[index])])).toEqual([
    [false, false],
    [false, true],
    [true, false],
  ])
})
