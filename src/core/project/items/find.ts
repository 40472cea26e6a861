import * as Result from "effect/Result"
import type { Artifact } from "../../base/artifact.ts"
import { memoize } from "../../base/collections.ts"
import { codedError } from "../../base/errors.ts"
import { nearest } from "../../base/text/nearest.ts"
import { PARENT_BU, type Project, toProjectPath } from "../project.ts"
import { tableTarget, withoutBrackets } from "../references/reference.ts"
import { artifactOf, foldName, type ItemOutline } from "./item.ts"
import type { TypeFilter } from "./typeFilter.ts"

interface Lookup {
  readonly wanted: string
  /** The only type that was looked at. */
  readonly metadataType?: string | undefined
  /** The types, other than that one, in which an item matches. */
  readonly otherTypes?: ReadonlyArray<string>
  readonly candidates: ReadonlyArray<Artifact>
}

const describeUnknown = ({ wanted, metadataType = "item", otherTypes = [] }: Lookup): string => {
  const missing = `No retrieved ${metadataType} has the key, name or path ${JSON.stringify(wanted)}.`
  return otherTypes.length === 0 ? missing : `${missing} It names an item of another type: ${otherTypes.join(", ")}.`
}

const howToFind = ({ wanted, metadataType, otherTypes = [] }: Lookup): string => {
  if (otherTypes.length > 0) {
    return `trace_mcdev_dependencies lists what that item uses, and what uses it. If the ${metadataType} exists only on the server, retrieve its type first.`
  }
  return tableTarget(wanted).type === "dataView"
    ? "A data view is not a file of the project. To find who reads one, pass its name to search_mcdev_project with in=content."
    : "Look for it with search_mcdev_project. If it exists only on the server, retrieve its type first."
}

export class UnknownItem extends codedError("UnknownItem", (lookup: Lookup) => ({
  code: "unknown-item",
  message: describeUnknown(lookup),
  fix: howToFind(lookup),
  candidates: lookup.candidates,
})) {}

export class AmbiguousItem extends codedError("AmbiguousItem", ({ wanted, candidates }: Lookup) => ({
  code: "ambiguous-item",
  message: `${candidates.length} items match ${JSON.stringify(wanted)}.`,
  fix: "Pass the path of the candidate that you mean in its place.",
  candidates,
})) {}

/** Results give some paths as absolute ones, and callers pass them back. */
export const relativeTo = ({ root }: Pick<Project, "root">, wanted: string): string =>
  wanted.startsWith(root) ? toProjectPath(root, wanted) : wanted

/** An item's other files lie beside or below its JSON, so only the items in that folder need to be searched. */
const hasFile = ({ path: own, files }: ItemOutline, path: string): boolean =>
  own === path ||
  (path.startsWith(own.slice(0, own.lastIndexOf("/") + 1)) && files.companions.some((file) => file.path === path))

/** Every call looks through all items, and folding their names anew would take most of that time. */
const foldedNames = memoize(({ key, name }: ItemOutline) => [foldName(key), foldName(name)])

/** The items that a key, a name, a name as SQL spells it, or the path of any of their files stands for. */
export const matchItems = <T extends ItemOutline>(items: ReadonlyArray<T>, wanted: string): Array<T> => {
  const path = wanted.replaceAll("\\", "/").replace(/^\.\//, "")
  const atPath = path.includes("/") ? items.filter((item) => hasFile(item, path)) : []
  if (atPath.length > 0) return atPath
  const folded = foldName(wanted)
  const matches = items.filter((item) => foldedNames(item).includes(folded))
  // Within one type and business unit, an exact key wins over a name.
  const kindOf = (item: T): string => `${item.credential}/${item.businessUnit}/${item.metadataType}`
  const keyed = new Set(matches.filter((item) => item.key === wanted).map(kindOf))
  if (matches.length > 0) return matches.filter((item) => item.key === wanted || !keyed.has(kindOf(item)))
  const { shared, value } = tableTarget(withoutBrackets(folded))
  const isTable = (item: T): boolean => foldName(item.name) === value && (!shared || item.businessUnit === PARENT_BU)
  return items.filter((item) => item.fileKey === wanted || isTable(item))
}

/** The items that a misspelt key or name most likely meant. */
export const nearestItems = (items: ReadonlyArray<ItemOutline>, wanted: string): Array<Artifact> => {
  const spellings = nearest(
    wanted,
    items.flatMap(({ key, name }) => [name, key]),
  )
  const close = spellings.flatMap((text) => items.filter(({ key, name }) => key === text || name === text))
  return [...new Set(close)].slice(0, 5).map(artifactOf)
}

interface WantedType {
  /** As the caller gave it. */
  readonly metadataType?: string | undefined
  readonly isOfType: TypeFilter
}

/** The one item that an `item` input means: among the business unit's `own`, or else among those `shared` with it. */
export const findItem = <T extends ItemOutline>(
  own: ReadonlyArray<T>,
  wanted: string,
  shared: ReadonlyArray<T> = [],
  { metadataType, isOfType }: WantedType = { isOfType: () => true },
): Result.Result<T, UnknownItem | AmbiguousItem> => {
  const ownMatches = matchItems(own.filter(isOfType), wanted)
  const matches = ownMatches.length > 0 ? ownMatches : matchItems([...new Set(shared)].filter(isOfType), wanted)
  const [first] = matches
  if (first === undefined) {
    const all = [...own, ...shared]
    const otherTypes = [...new Set(matchItems(all, wanted).map((item) => item.metadataType))]
    const candidates = nearestItems(all.filter(isOfType), wanted)
    return Result.fail(new UnknownItem({ wanted, metadataType, otherTypes, candidates }))
  }
  if (matches.length === 1) return Result.succeed(first)
  return Result.fail(new AmbiguousItem({ wanted, candidates: matches.map(artifactOf) }))
}
