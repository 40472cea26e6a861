/** How a business unit's retrieved copy differs from the server. */
import * as Effect from "effect/Effect"
import { changeRows } from "../../core/analysis/diff/rows.ts"
import { changesBetweenVersions } from "../../core/analysis/drift/compare.ts"
import { type LiveWrite } from "../../core/analysis/drift/lastHad.ts"
import type { DriftAnswer, DriftRow } from "../../core/analysis/drift/result.ts"
import { artifactOfVersion } from "../../core/analysis/drift/wording.ts"
import { paginate } from "../../core/base/paging.ts"
import { identityOf, type ItemName, type ItemVersion, versionOfItem } from "../../core/mcdev/deploy/itemVersion.ts"
import { selectionsOfItems } from "../../core/mcdev/deploy/writes.ts"
import { splitSelector, typeSelectors } from "../../core/project/catalog/types.ts"
import { catalogFor } from "../../core/project/catalog/versions.ts"
import { matchItems, nearestItems, UnknownItem } from "../../core/project/items/find.ts"
import type { ItemOutline } from "../../core/project/items/item.ts"
import { typeFilter } from "../../core/project/items/typeFilter.ts"
import { businessUnitName } from "../../core/project/project.ts"
import type { DriftRequest } from "../DeployCheck.ts"
import { ProjectIndex } from "../ProjectIndex.ts"
import { Transaction } from "../Transaction.ts"
import { changedItems, type Difference } from "./changedItems.ts"
import { lookFormatted } from "./drift.ts"
import { findUndeployedCopies } from "./undeployedCopies.ts"
import { localHistories, withCommitted } from "./versionsHad.ts"

/** An item that the project lacks can be named by its key, with its type given or before it. */
const namedItems = Effect.fnUntraced(function* (
  { project, items = [], metadataType }: DriftRequest,
  copies: ReadonlyArray<ItemOutline>,
) {
  const types = typeSelectors(catalogFor(project.version))
  const asType = (text: string | undefined): string | undefined =>
    types
      .map((selector) => (selector.toLowerCase() === text?.toLowerCase() ? splitSelector(selector).type : undefined))
      .find(Boolean)
  const named: Array<ItemName> = []
  for (const wanted of items) {
    const matches = matchItems(copies, wanted).map(({ metadataType: type, key }) => ({ type, key }))
    const [prefix, ...rest] = wanted.split(":")
    const [type, key] =
      rest.length > 0 && asType(prefix) ? [asType(prefix), rest.join(":")] : [asType(metadataType), wanted]
    if (matches.length > 0) named.push(...matches)
    else if (type !== undefined) named.push({ type, key })
    else return yield* new UnknownItem({ wanted, candidates: nearestItems(copies, wanted) })
  }
  return named
})

/** The copies that a request covers, and the live items beside them. */
const bothSides = Effect.fnUntraced(function* (request: DriftRequest) {
  const { project, unit, metadataType, items = [] } = request
  const index = yield* ProjectIndex
  const isOfType = yield* Effect.fromResult(typeFilter(metadataType))
  const known = typeSelectors(catalogFor(project.version)).filter((selector) => selector !== "folder")
  const outlines = (yield* index.outlines(project, { businessUnits: [unit], verify: true })).filter(
    (outline) => isOfType(outline) && known.includes(outline.metadataType),
  )
  const read = yield* index.reader(project)
  const copies = outlines.map((outline) => versionOfItem(outline, read))
  if (items.length > 0) {
    const named = yield* namedItems(request, outlines)
    const identities = new Set(named.map(identityOf))
    const live = yield* lookFormatted(project, unit, selectionsOfItems(named))
    return { copies: copies.filter((copy) => identities.has(identityOf(copy))), live }
  }
  const asked = known.filter((selector) => selector.toLowerCase() === metadataType?.trim().toLowerCase())
  const selectors = asked.length > 0 ? asked : [...new Set(copies.map(({ type }) => type))]
  const whole = yield* lookFormatted(project, unit, selectors.map(splitSelector))
  // The config's filters may hide an item that still exists.
  const seen = new Set(whole.map(identityOf))
  const hidden = yield* lookFormatted(
    project,
    unit,
    selectionsOfItems(copies.filter((copy) => !seen.has(identityOf(copy)))),
  )
  return { copies, live: [...whole, ...hidden] }
})

/**
 * The server once had an item if one of our runs saw it there, or if it was committed and shows no sign of being made
 * here: by a build, by one of our edits, or by hand without the date that the server gives all of its type.
 */
const missingOnServer = Effect.fnUntraced(function* (
  { project, unit }: DriftRequest,
  copies: ReadonlyArray<ItemVersion>,
) {
  if (copies.length === 0) return []
  const built = yield* findUndeployedCopies(project, unit)
  const outlines = yield* ProjectIndex.use((index) => index.outlines(project, { businessUnits: [unit] }))
  const created = yield* Transaction.use(({ createdByEdits }) =>
    Effect.orElseSucceed(createdByEdits(project.root, new Set(outlines.map(({ path }) => path))), () => undefined),
  )
  const datedTypes = new Set(outlines.flatMap(({ metadataType, modifiedDate }) => (modifiedDate ? metadataType : [])))
  const written = outlines.filter(
    ({ path, metadataType, modifiedDate }) => created?.has(path) || (!modifiedDate && datedTypes.has(metadataType)),
  )
  const madeHere = new Set([...built, ...written].map(({ metadataType: type, key }) => identityOf({ type, key })))
  const histories = yield* withCommitted(project, unit, yield* localHistories(project, unit, copies))
  return histories.map(({ item: version, lastSeen, versions }): Difference => {
    const wasCommitted = versions.some(({ source }) => source === "git") && !madeHere.has(identityOf(version))
    return lastSeen !== undefined || wasCommitted
      ? { status: "deleted", version }
      : { status: "not-deployed", changedIn: "project", version }
  })
})

export const compareWithServer = Effect.fn("DeployCheck.compareWithServer")(function* (request: DriftRequest) {
  const { project, unit } = request
  const sides = yield* bothSides(request)
  const live = sides.live.filter((version) => businessUnitName(version.unit) === businessUnitName(unit))
  const copies = new Map(sides.copies.map((copy) => [identityOf(copy), copy]))
  const onServer = new Set(live.map(identityOf))

  const changed = yield* changedItems(
    request,
    live.flatMap((version): Array<LiveWrite> => {
      const { type, key } = version
      const sent = copies.get(identityOf(version))
      return sent ? [{ type, key, unit, action: "send", sent, live: version }] : []
    }),
  )
  const notOnServer = sides.copies.filter((copy) => !onServer.has(identityOf(copy)))
  const found: Array<Difference> = [
    ...changed,
    ...(yield* missingOnServer(request, notOnServer)),
    ...live
      .filter((version) => !copies.has(identityOf(version)))
      .map((version): Difference => ({ status: "new", version })),
  ]
  // What others did comes first, so that a large build of the user's own cannot push it off the page.
  const differences = found.toSorted((a, b) => Number(a.changedIn === "project") - Number(b.changedIn === "project"))
  const count = (wanted: DriftRow["status"]): number => differences.filter(({ status }) => status === wanted).length
  const toRow = ({ version, copy, ...row }: Difference): DriftRow => ({
    artifact: artifactOfVersion(project.directories, version),
    ...row,
    changes: copy ? changeRows(changesBetweenVersions(copy, version)) : [],
  })
  return {
    drifted: differences.length > 0,
    compared: new Set([...copies.keys(), ...onServer]).size,
    differences: {
      changed: count("changed"),
      new: count("new"),
      deleted: count("deleted"),
      notDeployed: count("not-deployed"),
    },
    ...paginate(differences, request, { toRow }),
  } satisfies DriftAnswer
})
