// The audit's results as JSON, for the cache file.
import type { ItemResult, PlacedDiagnostic } from "../../core/analysis/rules/diagnostics.ts"
import { digestOf, type KeptItem, type KeptResults } from "../../core/analysis/rules/keptResults.ts"
import { memoize } from "../../core/base/collections.ts"
import type { Graph } from "../../core/project/graph/graph.ts"
import { versionOf } from "../ProjectIndex.ts"

type Misspelling = NonNullable<PlacedDiagnostic["misspelled"]>

type StoredDiagnostic = Omit<PlacedDiagnostic, "artifact" | "misspelled"> & {
  /** `among` is a position in `nameLists`. */
  readonly misspelled?: (Omit<Misspelling, "among"> & { readonly among: number }) | undefined
}

/** Most results say nothing, and are stored as 0. */
type StoredResult = (Omit<ItemResult, "diagnostics"> & { readonly diagnostics: ReadonlyArray<StoredDiagnostic> }) | 0

type StoredItem = readonly [
  path: string,
  version: number | null,
  outline: string,
  surroundings: string,
  files: StoredResult | null,
  references: StoredResult | null,
]

export interface StoredResults {
  readonly items: ReadonlyArray<StoredItem>
  /** The valid names for misspelled ones. Many diagnostics share one list, such as that of all tables. */
  readonly nameLists: ReadonlyArray<Misspelling["among"]>
}

const NOTHING: ItemResult = { diagnostics: [], notChecked: [] }

export const toStored = (kept: KeptResults): StoredResults => {
  const nameLists: Array<Misspelling["among"]> = []
  const positionOf = memoize(
    (among: Misspelling["among"]) => nameLists.push(among.map(({ name, key }) => (key ? { name, key } : { name }))) - 1,
  )
  const store = (result: ItemResult | undefined): StoredResult | null => {
    if (result === undefined) return null
    if (result.diagnostics.length + result.notChecked.length + (result.notRetrieved?.length ?? 0) === 0) return 0
    const diagnostics = result.diagnostics.map(({ artifact: _, sameFaultAs: __, misspelled, ...diagnostic }) => ({
      ...diagnostic,
      misspelled: misspelled && { ...misspelled, among: positionOf(misspelled.among) },
    }))
    return { ...result, diagnostics }
  }
  return {
    items: Array.from(kept.items, ([path, item]) => {
      const { version, outline, surroundings } = digestOf(item, kept, versionOf)
      return [path, version, outline, surroundings, store(item.results.files), store(item.results.references)]
    }),
    nameLists,
  }
}

export const fromStored = ({ items, nameLists }: StoredResults, graph: Graph): KeptResults => {
  const byPath = new Map(graph.items.map((item) => [item.path, item]))
  const restore = (path: string, result: StoredResult | null): ItemResult | undefined => {
    if (result === null) return undefined
    if (result === 0) return NOTHING
    const diagnostics = result.diagnostics.map(({ misspelled, ...diagnostic }) => ({
      ...diagnostic,
      artifact: byPath.get(path),
      misspelled: misspelled && { ...misspelled, among: nameLists[misspelled.among] ?? [] },
    }))
    return { ...result, diagnostics }
  }
  const kept = items.map(([path, version, outline, surroundings, files, references]): [string, KeptItem] => [
    path,
    {
      // JSON has written NaN as null.
      about: { version: version ?? Number.NaN, outline, surroundings },
      results: { files: restore(path, files), references: restore(path, references) },
    },
  ])
  return { items: new Map(kept) }
}
