import { concat, groupBy } from "../../base/collections.ts"
import { findType } from "../catalog/types.ts"
import { hasKeyMismatch, type ItemOutline } from "../items/item.ts"
import { currentTypeName } from "../layout/formerTypes.ts"
import { type BusinessUnit, PARENT_BU } from "../project.ts"
import type { Reference } from "../references/reference.ts"
import { coverageOf, type Identifier, isEmail, lookUp, lookUpIgnoringSpaces, type Unit } from "./directory.ts"

/** What the local files say of a reference's target. Only `missing` is evidence that there is none. */
export type Resolution<T extends ItemOutline = ItemOutline> =
  | { readonly status: "found"; readonly target: T }
  /** Several items fit. */
  | { readonly status: "ambiguous"; readonly candidates: ReadonlyArray<T> }
  | {
      /** The type was retrieved, and the target is not among its items. */
      readonly status: "missing"
      /** What it would reach with `ENT.`, if that were shared, or with the key for the name or the reverse. */
      readonly near: T | undefined
      /** The target could still be a shared item: the parent business unit lacks a retrieve of the type. */
      readonly maybeShared: boolean
    }
  | { readonly status: "not-retrieved"; readonly businessUnit: string }
  /** The files do not show the identifier that the reference uses, or where it is looked up. */
  | { readonly status: "unknown"; readonly reason: string; readonly candidates?: ReadonlyArray<T> }
  /** The name is built at run time. `candidates` are the items that the code shows it can name. */
  | { readonly status: "dynamic"; readonly reason: string; readonly candidates: ReadonlyArray<T> }
  /** Marketing Cloud provides the target, as it does a data view. */
  | { readonly status: "built-in" }

export type UnitName = Pick<BusinessUnit, "credential" | "businessUnit">
export type Holder = UnitName & Pick<ItemOutline, "metadataType"> & Partial<Pick<ItemOutline, "shared">>

export const withParent = (unit: UnitName): Array<UnitName> => [
  unit,
  { credential: unit.credential, businessUnit: PARENT_BU },
]

/** The types that a child business unit can take from its parent. */
const INHERITED_TYPES = new Set(["asset", "dataExtension", "email", "fileLocation", "list", "role", "user"])
const BUILT_IN_TYPES = new Set(["dataView", "dataExtractType", "dataExtensionTemplate"])

/** Whether items of other business units can refer to this one. */
export const isReachableFromOthers = ({ businessUnit, metadataType }: Holder): boolean =>
  metadataType === "asset" || (businessUnit === PARENT_BU && INHERITED_TYPES.has(metadataType))

/** Whether it is also shared with them. */
export const isShared = (item: Holder): boolean =>
  isReachableFromOthers(item) && (item.shared ?? item.metadataType === "dataExtension")

/** The type of item that a reference would find. A few system tables are stored as data extensions. */
export const targetType = ({ type }: Reference): string =>
  type === "dataView" ? "dataExtension" : currentTypeName(type)

const isBuiltIn = ({ type, value }: Reference): boolean =>
  BUILT_IN_TYPES.has(type) || (type === "list" && value.endsWith("All Subscribers"))

/** The folders that the target could be in. Assets are retrieved subtype by subtype. */
const likelySubtypes = (from: Holder, { type, via, assetKind }: Reference): ReadonlyArray<string | undefined> => {
  if (type !== "asset") return [undefined]
  if (assetKind === "template") return ["template"]
  if (/image/i.test(via)) return ["image"]
  if (/attach/i.test(via)) return ["document"]
  if (/block/i.test(via)) return ["block", "other"]
  if (from.metadataType === "asset") return ["block", "template"]
  return from.metadataType === "transactionalPush" ? ["asset", "mobile"] : ["message", "email"]
}

/** Whether an asset is of the kind that a reference is limited to, if it is limited. */
export const isOfKind = ({ assetKind }: Reference, item: ItemOutline): boolean =>
  assetKind === undefined || (assetKind === "email" ? isEmail(item) : item.assetSubtype === assetKind)

const search = <T extends ItemOutline>(unit: Unit<T>, reference: Reference, by: Identifier): Unit<T> => {
  const { value, origin, assetKind } = reference
  const type = targetType(reference)
  const found = lookUp(unit, type, by, value)
  if (assetKind !== undefined) return found.filter((item) => isOfKind(reference, item))
  if (found.length === 0 && origin === "sql") return lookUpIgnoringSpaces(unit, type, value)
  if (found.length > 0 || by !== "path") return found
  const belowRoot = lookUp(unit, type, by, `Content Builder/${value}`)
  return belowRoot.length > 0 || value.includes("/") ? belowRoot : lookUp(unit, type, "name", value)
}

/** Picks one of several matches. It prefers the exact spelling, the likely subtype, and a file that mcdev itself would write. */
const choose = <T extends ItemOutline>(
  matches: Unit<T>,
  from: Holder,
  reference: Reference,
): Resolution<T> | undefined => {
  if (matches.length <= 1) return matches[0] && { status: "found", target: matches[0] }
  const preferences: ReadonlyArray<(item: T) => boolean> = [
    (item) => reference.by === "key" && item.key === reference.value,
    (item) => likelySubtypes(from, reference).includes(item.assetSubtype),
    (item) => reference.by === "name" && item.name === reference.value,
    (item) => !hasKeyMismatch(item),
    (item) => item.path.includes(`/${item.metadataType}/`),
  ]
  const [target, ...rivals] = preferences.reduce(
    (left, prefer) => (left.some(prefer) ? left.filter(prefer) : left),
    matches,
  )
  return target && rivals.length === 0 ? { status: "found", target } : { status: "ambiguous", candidates: matches }
}

const unitsByName = <T extends ItemOutline>(units: ReadonlyArray<Unit<T>>): ((name: UnitName) => Unit<T>) => {
  const named = new Map<string, Map<string, Unit<T>>>()
  for (const unit of units) {
    const [item] = unit
    if (item === undefined) continue
    const ofCredential = named.get(item.credential) ?? new Map<string, Unit<T>>()
    named.set(item.credential, ofCredential.set(item.businessUnit, unit))
  }
  const none: Unit<T> = []
  return ({ credential, businessUnit }) => named.get(credential)?.get(businessUnit) ?? none
}

export interface Resolver<T extends ItemOutline> {
  readonly items: ReadonlyArray<T>
  /** The items of one business unit. */
  readonly unit: (name: UnitName) => Unit<T>
  /** The business units whose items can refer to this one. */
  readonly unitsReaching: (target: T) => ReadonlyArray<Unit<T>>
  readonly resolve: (from: Holder, reference: Reference) => Resolution<T>
}

/** Resolves references among `units`. What was retrieved is judged by `retrieved`, which an overlay leaves as it was. */
export const makeResolver = <T extends ItemOutline>(
  units: ReadonlyArray<Unit<T>>,
  retrieved: ReadonlyArray<Unit> = units,
): Resolver<T> => {
  const unit = unitsByName(units)
  const retrievedUnit = unitsByName(retrieved)
  const accounts = groupBy(units, ([item]) => item?.credential)

  /** Says that a target is unknown where the files do not show its folder, or the business unit in which it is looked up. */
  const hiddenTargets = (from: Holder, reference: Reference): Resolution<T> | undefined => {
    const { type, by, value, shared, origin } = reference
    if (origin === "sql" && /^c\d+\./i.test(value)) {
      return { status: "unknown", reason: "the name starts with the id of a business unit" }
    }
    if (by === "path") {
      const namesakes = lookUp(unit(from), type, "name", value.slice(value.lastIndexOf("/") + 1))
      const candidates = namesakes.filter(({ folder }) => folder === undefined)
      const reason = "an item of this name was saved without its folder"
      return candidates.length > 0 ? { status: "unknown", reason, candidates } : undefined
    }
    if (type !== "dataExtension" || by === "pageId" || shared || from.metadataType !== "asset" || !from.shared)
      return undefined
    const candidates = (accounts.get(from.credential) ?? [])
      .flatMap((other) => lookUp(other, type, by, value))
      .filter(({ businessUnit }) => businessUnit !== PARENT_BU)
    const reason = "a shared asset looks in the business unit that uses it"
    return from.businessUnit === PARENT_BU || candidates.length > 0
      ? { status: "unknown", reason, candidates }
      : undefined
  }

  const notFound = (
    from: Holder,
    reference: Reference,
    by: Identifier,
    inherits: boolean,
    elsewhere: Unit<T>,
  ): Resolution<T> => {
    if (isBuiltIn(reference)) return { status: "built-in" }
    const type = targetType(reference)
    if (!findType(type)) return { status: "unknown", reason: `mcdev retrieves no ${type}` }
    const hidden = hiddenTargets(from, reference)
    if (hidden !== undefined) return hidden
    const parent = { credential: from.credential, businessUnit: PARENT_BU }
    const home = reference.shared ? parent : from
    const wasRetrieved = (name: UnitName): boolean =>
      likelySubtypes(from, reference).some((subtype) => coverageOf(retrievedUnit(name), type).subtypes.has(subtype))
    if (by === "id" && reference.ifMissing !== undefined) return { status: "unknown", reason: reference.ifMissing }
    if (!wasRetrieved(home)) return { status: "not-retrieved", businessUnit: home.businessUnit }
    const { allHaveIds, allAreReadable } = coverageOf(retrievedUnit(home), type)
    if (by !== "key" && !allAreReadable) return { status: "unknown", reason: `a ${type} file cannot be read` }
    if (by === "id" && !allHaveIds) return { status: "unknown", reason: `the retrieved ${type} files hold no ids` }
    if (reference.ifMissing !== undefined) return { status: "unknown", reason: reference.ifMissing }
    const [near] = [
      ...lookUp(unit(home), type, by === "key" ? "name" : "key", reference.value),
      ...(type === "dataExtension"
        ? lookUp(unit(reference.shared ? from : parent), type, by, reference.value)
        : elsewhere),
    ]
    return { status: "missing", near, maybeShared: inherits && !wasRetrieved(parent) }
  }

  const resolveAsWritten = (from: Holder, reference: Reference): Resolution<T> => {
    const { by, shared, origin } = reference
    if (by === "pageId") return { status: "unknown", reason: "mcdev does not save the ids of cloud pages" }
    const type = targetType(reference)
    const parent = unit({ credential: from.credential, businessUnit: PARENT_BU })
    const inHome = choose(search(shared ? parent : unit(from), reference, by), from, reference)
    if (inHome !== undefined) return inHome

    // Without `ENT.`, a table's name in SQL or code does not lead out of its own business unit.
    const inherits = !shared && origin !== "sql" && from.businessUnit !== PARENT_BU && INHERITED_TYPES.has(type)
    const needsPrefix = type === "dataExtension" && by === "name" && origin !== "json"
    const inherited = inherits && !needsPrefix ? search(parent, reference, by) : []
    const inParent = choose(
      by === "name" ? inherited.filter((item) => item.shared !== false) : inherited,
      from,
      reference,
    )
    if (inParent !== undefined) return inParent

    // An asset's id is unique in the account. Its key or path proves a link to another BU only if it is shared.
    const others = type === "asset" ? (accounts.get(from.credential) ?? []) : []
    const elsewhere = concat(others.map((other) => search(other, reference, by)))
    const reachable = by === "id" ? elsewhere : elsewhere.filter((item) => item.shared)
    return choose(reachable, from, reference) ?? notFound(from, reference, by, inherits, elsewhere)
  }

  const resolve = (from: Holder, reference: Reference): Resolution<T> => {
    if (reference.dynamic !== undefined) {
      const { dynamic: reason, candidates = [], ...call } = reference
      const tried = candidates.map((target) => resolve(from, { ...call, ...target }))
      return {
        status: "dynamic",
        reason,
        candidates: tried.flatMap((one) => (one.status === "found" ? one.target : [])),
      }
    }
    const resolution = resolveAsWritten(from, reference)
    const { otherwise } = reference
    if (resolution.status === "found" || otherwise === undefined) return resolution
    const other = resolveAsWritten(from, { ...reference, ...otherwise })
    // An item that shows another id is not the one that an id means, whatever its name.
    const isFound = other.status === "found" && (reference.by !== "id" || other.target.id === undefined)
    return isFound || other.status === "ambiguous" ? other : resolution
  }

  const unitsReaching = (target: T): ReadonlyArray<Unit<T>> =>
    isReachableFromOthers(target) ? (accounts.get(target.credential) ?? []) : [...new Set(withParent(target).map(unit))]

  return { items: concat(units), unit, unitsReaching, resolve }
}
