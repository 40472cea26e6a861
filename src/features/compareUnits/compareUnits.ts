import * as Effect from "effect/Effect"
import { findDifferences } from "../../core/analysis/compareUnits/differences.ts"
import { SameBusinessUnit, SlowMarketPattern } from "../../core/analysis/compareUnits/errors.ts"
import { comparePair, compareUnpaired, type RetrievedSide } from "../../core/analysis/compareUnits/itemComparison.ts"
import { bothSides, chooseMapping, otherSide, SIDES, type Sides } from "../../core/analysis/compareUnits/mapping.ts"
import { candidateOf, pairItems } from "../../core/analysis/compareUnits/pairs.ts"
import { reportOf, type ReportRequest } from "../../core/analysis/compareUnits/report.ts"
import type { Comparison } from "../../core/analysis/compareUnits/result.ts"
import { isOlderFormat } from "../../core/analysis/rules/projectFormat.ts"
import { seemsRetrievedInPart } from "../../core/analysis/rules/retrieveCoverage.ts"
import type { UnknownMarket } from "../../core/mcdev/run/errors.ts"
import type { TypeFilter } from "../../core/project/items/typeFilter.ts"
import { type BusinessUnit, businessUnitName, type Project } from "../../core/project/project.ts"
import { modifiedAt, ProjectIndex } from "../../services/ProjectIndex.ts"
import { mapInSlices } from "../../services/slices.ts"
import type { Transaction } from "../../services/Transaction.ts"
import { builtCopies } from "./builtCopies.ts"

interface CompareRequest extends ReportRequest {
  readonly project: Project
  readonly units: Sides<BusinessUnit>
  readonly markets: Sides<string | undefined>
  readonly isOfType: TypeFilter
}

const IDS_NOT_COMPARED =
  "Not compared: references by id alone, as journeys have them before mcdev 7. Such an item may differ in what it uses."

/** Compares the retrieved copies of two business units. */
export const compareUnits = Effect.fn("compareUnits")(function* (
  request: CompareRequest,
): Effect.fn.Return<Comparison, SameBusinessUnit | UnknownMarket | SlowMarketPattern, ProjectIndex | Transaction> {
  const { project, units, isOfType } = request
  if (units.source === units.target) return yield* new SameBusinessUnit({ unit: businessUnitName(units.source) })
  const mapping = yield* Effect.fromResult(chooseMapping(project, units, request.markets))
  const { translations } = mapping
  const index = yield* ProjectIndex
  const businessUnits = [units.source, units.target]
  const graph = yield* index.graph(project, { businessUnits })
  const items = bothSides((side) => graph.unit(units[side]))
  const built = yield* builtCopies(project, businessUnits, graph)

  // All types are paired, since those in scope refer to the others.
  const candidates = bothSides((side) =>
    mapInSlices(items[side], "Pairing the items", (item) => candidateOf(item, translations[side])),
  )
  const { pairs, unpaired } = pairItems(yield* Effect.all(candidates))

  // A file that a build wrote does not show that its type was ever retrieved.
  const retrieved = bothSides((side): RetrievedSide => ({
    items: items[side].filter((item) => !built.has(item)),
    isPartial: (type) => seemsRetrievedInPart(graph, units[side], type),
  }))
  const ofSingles = SIDES.flatMap((side) =>
    unpaired[side].filter(isOfType).map((item) => compareUnpaired(item, side, retrieved[otherSide(side)], built)),
  )
  const read = yield* index.reader(project)
  const setting = { graph, translations, read, pairs: new Map(pairs.map((pair) => [pair.source, pair])) }
  const ofPairs = yield* mapInSlices(
    pairs.filter(({ source, target }) => isOfType(source) || isOfType(target)),
    "Comparing the items",
    (pair) => comparePair(pair, () => findDifferences(pair, setting), built),
  )
  const sides = bothSides((side) => ({
    businessUnit: businessUnitName(units[side]),
    savedAt: retrieved[side].items.filter(isOfType).reduce((time, item) => Math.max(time, modifiedAt(item)), 0),
  }))
  const notes = [...mapping.notes, ...(isOlderFormat(project) ? [IDS_NOT_COMPARED] : [])]
  const report = reportOf([...ofSingles, ...ofPairs], sides, { ...mapping, notes }, request)
  const slow = SIDES.find((side) => translations[side].hasGivenUp())
  if (slow) return yield* new SlowMarketPattern({ market: mapping.markets?.[slow] ?? "" })
  return report
})
