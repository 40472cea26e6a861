// The audit's results, item by item, and which of them still hold after the project has changed.
//
// Most edits change code and leave the outline of the project as it is: which items there are, and which of them name
// which. Then only the items around the edit are checked again. If the outline changes, the references of all items are
// checked again, which is quick, and the code of those items whose surroundings differ.
import { hash } from "node:crypto"
import { append, memoize } from "../../base/collections.ts"
import type { Graph } from "../../project/graph/graph.ts"
import type { Item } from "../../project/items/item.ts"
import type { ItemResult } from "./diagnostics.ts"
import { itemsAffectedBy } from "./newFaults.ts"
import type { AuditPart } from "./registry.ts"

/** What is stored of an item, so that another process can tell whether its results still hold. */
export interface ItemDigest {
  /** Tells this state of the item's files from any other. It is NaN, which equals nothing, where that is not sure. */
  readonly version: number
  /** A hash of what the results for other items can depend on, apart from its code and fields. */
  readonly outline: string
  /** A hash of what its references lead to, and of who refers to it. */
  readonly surroundings: string
}

export interface KeptItem {
  /** The item that the results are about, or its digest if they come from an earlier process. */
  readonly about: Item | ItemDigest
  /** Filled in as they are needed. */
  readonly results: { [Part in AuditPart]?: ItemResult | undefined }
}

export interface KeptResults {
  /** By the item's path. */
  readonly items: ReadonlyMap<string, KeptItem>
  /** The first graph with this outline. What has been worked out for it, such as what is live, still holds. */
  readonly outlineGraph?: Graph
}

const digest = (value: unknown): string => hash("sha1", JSON.stringify(value), "base64").slice(0, 12)

const outlineOf = (item: Item): string =>
  digest([
    [item.key, item.name, item.id, item.folder, item.assetType, item.shared, item.problem?.code, item.skipped?.length],
    [item.status, item.modifiedDate, item.version, item.runningJourneys],
    item.references.map(({ line: _, fields: __, allFields: ___, ...reference }) => reference),
  ])

/** By path. An item without any reference to or from it has none. */
const surroundingsIn = memoize((graph: Graph): ReadonlyMap<string, string> => {
  const neighbours = new Map<string, Array<string>>()
  for (const item of graph.items) {
    for (const { resolution, reference } of graph.linksFrom(item)) {
      const isFound = resolution.status === "found"
      append(neighbours, item.path, isFound ? resolution.target.path : resolution.status)
      if (isFound) append(neighbours, resolution.target.path, `${reference.origin} ${item.path}`)
    }
  }
  return new Map(Array.from(neighbours, ([path, list]) => [path, digest(list)]))
})

const surroundingsOf = ({ path }: Item, graph: Graph | undefined): string =>
  (graph && surroundingsIn(graph).get(path)) ?? ""

type VersionOf = (item: Item) => number

const isDigest = (about: KeptItem["about"]): about is ItemDigest => "outline" in about

export const digestOf = ({ about }: KeptItem, { outlineGraph }: KeptResults, versionOf: VersionOf): ItemDigest =>
  isDigest(about)
    ? about
    : { version: versionOf(about), outline: outlineOf(about), surroundings: surroundingsOf(about, outlineGraph) }

const saysNothing = (result: ItemResult | undefined): boolean =>
  result?.diagnostics.length === 0 && result.notChecked.length === 0

/** The check of such a table reads the messages that go to its rows. */
const renamesField = ({ fields }: Item): boolean => fields?.some(({ formerName }) => formerName !== undefined) ?? false

/** The results that hold for `graph`, with an entry for each of its items. Hashes are made only where they decide. */
export const keepWhatHolds = (kept: KeptResults, graph: Graph, versionOf: VersionOf): Required<KeptResults> => {
  const earlier = ({ path }: Item): KeptItem["about"] | undefined => kept.items.get(path)?.about
  const hasSameFiles = (item: Item, before = earlier(item)): boolean =>
    before === item ||
    (before !== undefined && (isDigest(before) ? before.version : versionOf(before)) === versionOf(item))
  const keepsOutline = (item: Item, before = earlier(item)): boolean =>
    before !== undefined && (isDigest(before) ? before.outline : outlineOf(before)) === outlineOf(item)
  const keepsSurroundings = (item: Item, before = earlier(item)): boolean =>
    before !== undefined &&
    (isDigest(before) ? before.surroundings : surroundingsOf(before, kept.outlineGraph)) === surroundingsOf(item, graph)

  const edited = new Set(graph.items.filter((item) => !hasSameFiles(item)))
  // An automation's check reads the file name in every extract, also in those that it does not run.
  const hasSameOutline =
    kept.items.size === graph.items.length &&
    [...edited].every((item) => keepsOutline(item) && item.metadataType !== "dataExtract")
  const changed = hasSameOutline
    ? [...edited]
    : graph.items.filter((item) => edited.has(item) || !keepsSurroundings(item))
  const affected = changed.length < graph.items.length ? itemsAffectedBy(graph, changed) : new Set(changed)

  const items = new Map<string, KeptItem>()
  for (const item of graph.items) {
    const before = kept.items.get(item.path)
    const mayHold = before !== undefined && !affected.has(item) && (changed.length === 0 || !renamesField(item))
    if (mayHold && hasSameOutline) {
      items.set(item.path, before.about === item ? before : { about: item, results: before.results })
      continue
    }
    // How sure a finding is depends on the whole business unit, and so does whether a query's missing table is one.
    const results = mayHold && !item.query && saysNothing(before.results.files) ? { files: before.results.files } : {}
    items.set(item.path, { about: item, results })
  }
  return { items, outlineGraph: (hasSameOutline && kept.outlineGraph) || graph }
}
