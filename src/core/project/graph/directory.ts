import { groupBy, memoize, memoizeBriefly } from "../../base/collections.ts"
import { foldName, type ItemOutline } from "../items/item.ts"

/** The kinds of asset that are sent as an email. */
export const isEmail = ({ assetType = "" }: ItemOutline): boolean => /email$|^message$/.test(assetType)

/** All items of one business unit. Look-up tables are kept with the array, so an unchanged one costs nothing again. */
export type Unit<T extends ItemOutline = ItemOutline> = ReadonlyArray<T>

export type Identifier = "key" | "name" | "id" | "path"

type Table = (items: Unit) => ReadonlyMap<string, Unit>

const tableBy = (identify: (item: ItemOutline) => string | undefined): Table =>
  memoizeBriefly((items) => groupBy(items, identify))

const byType = tableBy((item) => item.metadataType)

const TABLES: Record<Identifier, Table> = {
  key: tableBy((item) => foldName(item.key)),
  name: tableBy((item) => foldName(item.name)),
  id: tableBy((item) => item.id && foldName(item.id)),
  // mcdev writes a slash within a folder's name as U+2215.
  path: tableBy((item) => foldName(`${item.folder ?? ""}/${item.name.trim()}`).replaceAll("\u2215", "/")),
}

const NONE: Unit<never> = []

export const itemsOfType = <T extends ItemOutline>(unit: Unit<T>, type: string): Unit<T> =>
  (byType(unit).get(type) ?? NONE) as Unit<T>

/** The items of a type with this key, name, id or path, in any letter case. */
export const lookUp = <T extends ItemOutline>(unit: Unit<T>, type: string, by: Identifier, value: string): Unit<T> => {
  const table = TABLES[by](itemsOfType(unit, type))
  // Many projects hold no ids, and most of their references are by id.
  return (table.size === 0 ? NONE : (table.get(foldName(value)) ?? NONE)) as Unit<T>
}

/** Whether another item of its type and business unit has the same name. */
export const isNamesake = (unit: Unit, { metadataType, name }: ItemOutline): boolean =>
  lookUp(unit, metadataType, "name", name).length > 1

/** A name as it compares when white space does not count. */
export const withoutSpaces = (name: string): string => foldName(name).replaceAll(/\s/g, "")

const byNameWithoutSpaces = tableBy((item) => withoutSpaces(item.name))

/** Older mcdev versions reformatted SQL, and put spaces and line breaks into bracketed table names. */
export const lookUpIgnoringSpaces = <T extends ItemOutline>(unit: Unit<T>, type: string, name: string): Unit<T> =>
  (byNameWithoutSpaces(itemsOfType(unit, type)).get(withoutSpaces(name)) ?? NONE) as Unit<T>

/** How completely a type was retrieved, as far as its items show. */
export interface Coverage {
  /** The asset subtypes that were retrieved; for other types, `undefined` stands for the type itself. */
  readonly subtypes: ReadonlySet<string | undefined>
  readonly allHaveIds: boolean
  readonly allAreReadable: boolean
}

const coverage = memoize((items: Unit): Coverage => {
  const retrieved = items.filter(({ rootKind }) => rootKind === "retrieve")
  return {
    subtypes: new Set(retrieved.map((item) => item.assetSubtype)),
    allHaveIds: retrieved.every((item) => item.id !== undefined),
    allAreReadable: retrieved.every((item) => item.problem === undefined),
  }
})

export const coverageOf = (unit: Unit, type: string): Coverage => coverage(itemsOfType(unit, type))
