// This folder compares two business units: it maps their market values, pairs their items, and diffs each pair.
import { groupBy } from "../../base/collections.ts"
import { type PageRequest, paginate, shareLeft } from "../../base/paging.ts"
import { counted } from "../../base/text/count.ts"
import { byPath } from "../../project/layout/itemFiles.ts"
import { BRIEF, type RowLimits } from "../diff/rows.ts"
import { type ItemComparison, toRow } from "./itemComparison.ts"
import { bothSides, type Mapping, SIDES, type Sides } from "./mapping.ts"
import { type Comparison, Status } from "./result.ts"

interface SideFacts {
  readonly businessUnit: string
  /** In milliseconds since 1970; 0 if it has no items. */
  readonly savedAt: number
}

export interface ReportRequest extends PageRequest {
  /** The only one to list. By default, all but `identical`. */
  readonly status?: Status | undefined
}

/** For a page of one item. */
const DETAILED: RowLimits = { changes: 80, diffLines: 100 }

const countsOf = (comparisons: ReadonlyArray<ItemComparison>): Record<string, number> =>
  Object.fromEntries(
    Array.from(
      groupBy(comparisons, ({ status }) => status),
      ([status, { length }]) => [status, length],
    ),
  )

const byStatus = (a: ItemComparison, b: ItemComparison): number =>
  Status.literals.indexOf(a.status) - Status.literals.indexOf(b.status) ||
  Number(a.gap !== undefined) - Number(b.gap !== undefined) ||
  byPath(a.item, b.item)

const notesOn = (comparisons: ReadonlyArray<ItemComparison>, sides: Sides<SideFacts>): Array<string> => {
  const note = (applies: (comparison: ItemComparison) => boolean, say: (items: string) => string): Array<string> => {
    const { length } = comparisons.filter(applies)
    return length > 0 ? [say(counted(length, "item"))] : []
  }
  const { source, target } = bothSides((side) => sides[side].businessUnit)
  return [
    ...note(
      ({ status }) => status === "different",
      () => `Changes lead from ${target} to ${source}: what is "added" or "+" is in ${source}.`,
    ),
    ...note(
      ({ pair }) => pair?.pairedBy === "name",
      (items) =>
        `Paired by name, under another key: ${items}. That is not counted as a difference, but a deploy matches by key.`,
    ),
    ...note(
      ({ built }) => built.length > 0,
      (items) =>
        `A build wrote the retrieved copy of ${items} (writtenByBuild), so the server may differ. Retrieve again to be sure.`,
    ),
    ...SIDES.flatMap((side) =>
      sides[side].savedAt === 0
        ? [`Nothing in scope was retrieved from ${sides[side].businessUnit}. Retrieve it first.`]
        : note(
            ({ gap }) => gap?.side === side,
            (items) =>
              `Unknown, as ${sides[side].businessUnit} has little or nothing of the type on disk: ${items}. Retrieve its notRetrieved types; if none arrive, it has none.`,
          ),
    ),
  ]
}

/** The counts of a comparison and one page of its items, differences first. */
export const reportOf = (
  comparisons: ReadonlyArray<ItemComparison>,
  sides: Sides<SideFacts>,
  { markets, notes }: Mapping,
  request: ReportRequest,
): Comparison => {
  const types = [...groupBy(comparisons, ({ item }) => item.metadataType)]
  const summary = {
    ...bothSides((side) => ({
      businessUnit: sides[side].businessUnit,
      ...(markets && { market: markets[side] }),
      ...(sides[side].savedAt > 0 && { savedAt: new Date(sides[side].savedAt).toISOString() }),
      notRetrieved: [...new Set(comparisons.flatMap(({ gap }) => (gap?.side === side ? [gap.type] : [])))].sort(),
    })),
    counts: { identical: 0, different: 0, onlyInSource: 0, onlyInTarget: 0, unknown: 0, ...countsOf(comparisons) },
    byType: Object.fromEntries(
      types
        .filter(([, ofType]) => ofType.some(({ status }) => status !== "identical"))
        .map(([type, ofType]) => [type, countsOf(ofType)]),
    ),
    notes: [...notes, ...notesOn(comparisons, sides)],
  }
  const listed = comparisons.filter(({ status }) =>
    request.status ? status === request.status : status !== "identical",
  )
  const limits = request.limit === 1 || listed.length === 1 ? DETAILED : BRIEF
  const page = { toRow: (comparison: ItemComparison) => toRow(comparison, limits), share: shareLeft(request, summary) }
  return { ...summary, ...paginate(listed.sort(byStatus), request, page) }
}
