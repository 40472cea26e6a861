import * as Result from "effect/Result"
import { memoize, memoizeByText } from "../../base/collections.ts"
import { coverageOf, itemsOfType, type Unit } from "../../project/graph/directory.ts"
import { artifactOf, type Item } from "../../project/items/item.ts"
import { typeFilter } from "../../project/items/typeFilter.ts"
import type { Change } from "../diff/change.ts"
import { changeRows, type RowLimits } from "../diff/rows.ts"
import { otherSide, type SideName } from "./mapping.ts"
import type { Pair } from "./pairs.ts"
import type { ComparedItem, Status } from "./result.ts"

/** What the comparison found for one item, or one pair. */
export interface ItemComparison {
  readonly status: Status
  readonly item: Item
  readonly pair?: Pair
  /** Worked out anew, since only a page of them is ever shown. */
  readonly changes: () => Iterable<Change>
  readonly built: ReadonlyArray<Item>
  /** The other side retrieved none or only a part of the item's type, named as `mcdev retrieve` takes it. */
  readonly gap?: { readonly side: SideName; readonly type: string; readonly isPartial: boolean }
}

const statusOf = (changes: Iterable<Change>, isBuilt: boolean): Status => {
  let isUnproven = isBuilt
  for (const { kind } of changes) {
    if (kind !== "unreadable") return "different"
    isUnproven = true
  }
  return isUnproven ? "unknown" : "identical"
}

export const comparePair = (
  pair: Pair,
  changes: ItemComparison["changes"],
  builds: ReadonlySet<Item>,
): ItemComparison => {
  const built = [pair.source, pair.target].filter((item) => builds.has(item))
  return { status: statusOf(changes(), built.length > 0), item: pair.source, pair, changes, built }
}

/** Assets are retrieved subtype by subtype, and mcdev 10 files them under other subtypes than mcdev 9. */
const holdsSubtype = memoize((unit: Unit) =>
  memoizeByText((selector) =>
    itemsOfType(unit, "asset").some(Result.getOrElse(typeFilter(selector), () => () => true)),
  ),
)

/** What one side retrieved. */
export interface RetrievedSide {
  readonly items: Unit
  readonly isPartial: (metadataType: string) => boolean
}

/** For an item without a counterpart. */
export const compareUnpaired = (
  item: Item,
  side: SideName,
  other: RetrievedSide,
  builds: ReadonlySet<Item>,
): ItemComparison => {
  const { metadataType, assetSubtype } = item
  const type = assetSubtype === undefined ? metadataType : `${metadataType}-${assetSubtype}`
  const wasRetrieved =
    coverageOf(other.items, metadataType).subtypes.has(assetSubtype) ||
    (assetSubtype !== undefined && holdsSubtype(other.items)(type))
  const found = { item, changes: () => [], built: builds.has(item) ? [item] : [] }
  return wasRetrieved && !other.isPartial(metadataType)
    ? { ...found, status: side === "source" ? "onlyInSource" : "onlyInTarget" }
    : { ...found, status: "unknown", gap: { side: otherSide(side), type, isPartial: wasRetrieved } }
}

const reasonFor = ({ status, gap, item, pair }: ItemComparison, changes: ReadonlyArray<Change>): string | undefined => {
  if (gap?.isPartial)
    return `The ${gap.side} names more ${gap.type} items than it has on disk, so it seems retrieved in part`
  if (gap) return `No ${gap.type} of the ${gap.side} is on disk`
  if (!pair && item.problem)
    return `It cannot be read, so it was paired by its file's name alone: ${item.problem.reason}`
  return status === "unknown" && changes.length === 0 ? "The files agree, but a build wrote them" : undefined
}

export const toRow = (comparison: ItemComparison, limits: RowLimits): ComparedItem => {
  const { status, item, pair, built } = comparison
  const changes = status === "identical" ? [] : [...comparison.changes()]
  const reason = reasonFor(comparison, changes)
  return {
    status,
    artifact: artifactOf(item),
    ...(pair && { counterpart: { key: pair.target.key, path: pair.target.path }, pairedBy: pair.pairedBy }),
    ...(changes.length > 0 && { changes: changeRows(changes, limits) }),
    ...(built.length > 0 && { writtenByBuild: built.map(({ path }) => path) }),
    ...(reason !== undefined && { reason }),
  }
}
