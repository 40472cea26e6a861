import * as Effect from "effect/Effect"
import { itemContext } from "../../core/analysis/rules/context.ts"
import type { ItemResult } from "../../core/analysis/rules/diagnostics.ts"
import { keepWhatHolds, type KeptResults } from "../../core/analysis/rules/keptResults.ts"
import { AUDIT_PARTS, type AuditPart, loadAudit } from "../../core/analysis/rules/registry.ts"
import { concat } from "../../core/base/collections.ts"
import type { Graph } from "../../core/project/graph/graph.ts"
import type { Item } from "../../core/project/items/item.ts"
import type { Project } from "../../core/project/project.ts"
import type { AuditCacheService } from "../AuditCache.ts"
import { CacheFile } from "../cacheFile.ts"
import { ProjectIndex, versionOf } from "../ProjectIndex.ts"
import { Settings } from "../Settings.ts"
import { forEachInSlices } from "../slices.ts"
import { fromStored, type StoredResults, toStored } from "./stored.ts"

/** Beyond this, the project that was audited longest ago is dropped from memory. */
const MAX_PROJECTS = 2

interface ProjectResults {
  readonly file: CacheFile<StoredResults>
  kept: KeptResults
}

export const make = Effect.gen(function* () {
  const index = yield* ProjectIndex
  const { cacheDirectory } = yield* Settings
  const projects = new Map<string, ProjectResults>()
  yield* Effect.addFinalizer(() => Effect.sync(() => projects.forEach(({ file }) => file.flush())))

  /** Rules read the config, so each version of it has results of its own. */
  const open = ({ root, configText }: Project, graph: Graph): ProjectResults => {
    const id = `${root}\0${configText}`
    const file = new CacheFile<StoredResults>(cacheDirectory, "audit", id)
    const held = projects.get(id) ?? { file, kept: fromStored(file.load() ?? { items: [], nameLists: [] }, graph) }
    projects.delete(id)
    projects.set(id, held)
    for (const [oldest, { file }] of [...projects].slice(0, -MAX_PROJECTS)) {
      file.flush()
      projects.delete(oldest)
    }
    return held
  }

  const resultsFor: AuditCacheService["resultsFor"] = Effect.fnUntraced(function* (project, graph, items, parts) {
    const held = open(project, graph)
    // Another call may replace `held.kept` while this one works.
    const kept = keepWhatHolds(held.kept, graph, versionOf)
    held.kept = kept
    const entries = items.map((item) => ({ item, results: kept.items.get(item.path)?.results ?? {} }))
    const unchecked = entries.filter(({ results }) => parts.some((part) => results[part] === undefined))
    const lacking = (part: AuditPart): typeof entries =>
      parts.includes(part) ? unchecked.filter(({ results }) => results[part] === undefined) : []
    const itemsLacking = (part: AuditPart): Array<Item> => lacking(part).map(({ item }) => item)
    const read = yield* index.reader(project)
    const context = { project, graph, screen: yield* index.screener(project, itemsLacking("files")) }
    // The references come first, which gives the helper thread a head start on the files.
    for (const part of parts) {
      const audit = yield* Effect.promise(() => loadAudit(itemsLacking(part), AUDIT_PARTS[part]))
      yield* forEachInSlices(lacking(part), `Checking the ${part} of items`, ({ item, results }) => {
        results[part] ??= audit(itemContext(context, item, read))
      })
    }
    // Files that are not on the local disk have no version, and nothing about them is written there.
    if (unchecked.some(({ item }) => !Number.isNaN(versionOf(item)))) {
      held.file.noteWork(unchecked.length / graph.items.length, () => toStored(held.kept))
    }
    const all = concat(entries.map(({ results }) => parts.map((part) => results[part] as ItemResult)))
    return { results: all, outlineGraph: kept.outlineGraph }
  }, Effect.scoped)
  return { resultsFor } satisfies AuditCacheService
})
