// This folder says which item uses which. `resolve.ts` finds the target of one reference, this file joins them into a
// graph, and the others ask it questions: traces, the uses of a field, lineage, and what is live.
import { append, concat, groupBy, memoize, memoizeBriefly } from "../../base/collections.ts"
import { foldName, type Item, type ItemOutline, type ItemReference } from "../items/item.ts"
import { businessUnitName, PARENT_BU } from "../project.ts"
import { type Unit, withoutSpaces } from "./directory.ts"
import { isOfKind, makeResolver, type Resolution, type Resolver, targetType } from "./resolve.ts"

interface Mention {
  readonly from: Item
  readonly reference: ItemReference
}

/** A reference, with what is known of its target. */
export interface Link extends Mention {
  readonly resolution: Resolution<Item>
}

/** A reference whose target was found. `from` holds the reference. */
export interface Edge extends Mention {
  readonly to: Item
}

/** The items of a project and the references among them. Nothing is resolved until it is asked for. */
export interface Graph extends Resolver<Item> {
  /** Every reference that an item holds, found or not. A `tentative` one counts only if some item fits. */
  readonly linksFrom: (item: Item) => Array<Link>
  readonly edgesFrom: (item: Item) => Array<Edge>
  readonly edgesTo: (item: Item) => Array<Edge>
  /** Whether some unresolved reference lists this item as a candidate, or as a near miss. */
  readonly mayBeNamed: (item: Item) => boolean
  /** The references that may mean this item without proving it, such as names built at run time. The likeliest first. */
  readonly doubtsAbout: (item: Item) => Array<Link>
  /** The graph as it would be with `added` in place of the items of the same key, and without `removed`. */
  readonly overlay: (added: ReadonlyArray<Item>, removed?: ReadonlyArray<ItemOutline>) => Graph
}

/** A reference gives a key, a name, an id or a folder path that ends in the name, so references are indexed by that last part. */
const lastPart = (value: string): string => withoutSpaces(value.slice(value.lastIndexOf("/") + 1))

/** What every reference to the item ends in. */
const namesOf = ({ key, name, id }: ItemOutline): Array<string> =>
  (id === undefined ? [key, name] : [key, name, id]).map(lastPart)

const mentionsByType = memoizeBriefly((unit: Unit<Item>) => {
  const mentions = new Map<string, Array<Mention>>()
  for (const from of unit)
    for (const reference of from.references) append(mentions, targetType(reference), { from, reference })
  return mentions
})

type MentionTable = (mentions: ReadonlyArray<Mention>) => ReadonlyMap<string, ReadonlyArray<Mention>>

const byValue: MentionTable = memoizeBriefly((mentions) => {
  const table = new Map<string, Array<Mention>>()
  for (const mention of mentions) {
    const { reference } = mention
    for (const { value, otherwise } of reference.dynamic === undefined ? [reference] : (reference.candidates ?? [])) {
      append(table, lastPart(value), mention)
      if (otherwise) append(table, lastPart(otherwise.value), mention)
    }
  }
  return table
})

const byKind: MentionTable = memoizeBriefly((mentions) =>
  groupBy(mentions, ({ reference }) => (reference.dynamic === undefined ? reference.by : "dynamic")),
)

const PAGE_TYPES = /page|microsite|interactivecontent|coderesource/
const EMAIL_TYPES = /email$|message$/

/** Whether a reference that names no known item is at least of the kind that could reach this one. */
const couldReach = (reference: ItemReference, item: Item): boolean => {
  const { type, by, via, assetKind } = reference
  const { assetType = "", assetSubtype } = item
  if (type !== "asset" || assetKind !== undefined) return isOfKind(reference, item)
  if (by === "pageId" || PAGE_TYPES.test(assetType)) return by === "pageId" && PAGE_TYPES.test(assetType)
  if (/attach/i.test(via)) return assetSubtype === "document"
  if (/image/i.test(via) || assetSubtype === "image") return /image/i.test(via) && assetSubtype === "image"
  return !EMAIL_TYPES.test(assetType) && assetSubtype !== "template"
}

const mayMean = ({ from, reference }: Mention, item: Item): boolean =>
  !reference.tentative &&
  couldReach(reference, item) &&
  (reference.shared ? item.businessUnit === PARENT_BU : from.businessUnit === item.businessUnit || item.shared === true)

/** Whether the item is one of a link's candidates, or its near miss. */
const pointsAt = ({ reference, resolution }: Link, item: Item): boolean =>
  resolution.status === "missing"
    ? resolution.near === item && !reference.tentative
    : "candidates" in resolution && (resolution.candidates?.includes(item) ?? false)

export const edgesAmong = (links: ReadonlyArray<Link>): Array<Edge> => {
  const edges: Array<Edge> = []
  for (const { from, reference, resolution } of links) {
    if (resolution.status === "found") edges.push({ from, reference, to: resolution.target })
  }
  return edges
}

const identityOf = memoize((item: ItemOutline): string => `${item.metadataType} ${foldName(item.key)}`)

const graphOver = (units: ReadonlyArray<Unit<Item>>, retrieved: ReadonlyArray<Unit>): Graph => {
  const resolver = makeResolver(units, retrieved)
  // An audit asks for each reference several times: from its holder, and from every item that it may name.
  const links = new Map<ItemReference, Link>()
  const link = (from: Item, reference: ItemReference): Link => {
    const known = links.get(reference)
    if (known?.from === from) return known
    const made = { from, reference, resolution: resolver.resolve(from, reference) }
    links.set(reference, made)
    return made
  }
  const linkOf = ({ from, reference }: Mention): Link => link(from, reference)

  const mentionsAt = (item: Item, table: MentionTable, keys: ReadonlyArray<string>): Array<Mention> => {
    const found: Array<ReadonlyArray<Mention>> = []
    for (const unit of resolver.unitsReaching(item)) {
      const mentions = mentionsByType(unit).get(item.metadataType)
      const byKey = mentions && table(mentions)
      if (byKey) for (const key of keys) found.push(byKey.get(key) ?? [])
    }
    return concat(found)
  }

  const linksNaming = (item: Item): Array<Link> => [...new Set(mentionsAt(item, byValue, namesOf(item)))].map(linkOf)

  const linksFrom = (from: Item): Array<Link> =>
    from.references
      .map((reference) => link(from, reference))
      .filter(({ reference, resolution }) => !reference.tentative || ["found", "ambiguous"].includes(resolution.status))

  return {
    ...resolver,
    linksFrom,
    edgesFrom: (item) => edgesAmong(linksFrom(item)),
    edgesTo: (item) => edgesAmong(linksNaming(item)).filter(({ to }) => to === item),
    mayBeNamed: (item) => linksNaming(item).some((named) => pointsAt(named, item)),
    doubtsAbout: (item) => {
      const kinds = item.id === undefined ? ["dynamic", "pageId", "id"] : ["dynamic", "pageId"]
      const likely = linksNaming(item).filter((named) => pointsAt(named, item))
      const listed = new Set(likely.map(({ reference }) => reference))
      const unnamed = mentionsAt(item, byKind, kinds)
        .filter((mention) => mayMean(mention, item) && !listed.has(mention.reference))
        .map(linkOf)
      return [...likely, ...unnamed.filter(({ resolution }) => ["dynamic", "unknown"].includes(resolution.status))]
    },
    overlay: (added, removed = []) => {
      const arriving = groupBy(added, businessUnitName)
      const leaving = groupBy([...added, ...removed], businessUnitName)
      const untouched = units.filter(([item]) => item && !leaving.has(businessUnitName(item)))
      const changed = Array.from(leaving, ([name, items]) => {
        const gone = new Set(items.map(identityOf))
        const before = items[0] ? resolver.unit(items[0]) : []
        return [...before.filter((item) => !gone.has(identityOf(item))), ...(arriving.get(name) ?? [])]
      })
      return graphOver([...untouched, ...changed], retrieved)
    },
  }
}

/** The graph over items that are already grouped by business unit. */
export const graphOfUnits = (units: ReadonlyArray<Unit<Item>>): Graph => graphOver(units, units)

/** The graph over the items of one root folder, such as those of a git revision. */
export const graphOf = (items: Iterable<Item>): Graph => graphOfUnits([...groupBy(items, businessUnitName).values()])
