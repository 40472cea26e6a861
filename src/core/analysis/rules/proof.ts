// Whether an item that is not on disk is therefore not on the server. Users are told it in three sentences:
// 1. If its type is not retrieved, or only in part, the reference is not checked.
// 2. If it could be somewhere that is not retrieved, or the copy shows a gap or is older than its user, it is a warning.
// 3. Otherwise it is an error.
import { asList, asObject } from "../../base/json.ts"
import { quoted } from "../../base/text/wording.ts"
import { coverageOf, itemsOfType, lookUp } from "../../project/graph/directory.ts"
import { explain } from "../../project/graph/explain.ts"
import type { Graph, Link } from "../../project/graph/graph.ts"
import { targetType, type UnitName } from "../../project/graph/resolve.ts"
import { isSynchronized } from "../../project/items/deployable.ts"
import { foldName, type Item } from "../../project/items/item.ts"
import { type BusinessUnit, businessUnitName, PARENT_BU, type Project } from "../../project/project.ts"
import { needsOwnAsset } from "./assetDeploy.ts"
import type { ItemContext, ItemReport, ProjectContext } from "./context.ts"
import { isOlderFormat } from "./projectFormat.ts"
import { homeOf, lastChangeIn, namedTargets, seemsRetrievedInPart } from "./retrieveCoverage.ts"

/** mcdev saves only some items of these types, or the platform makes them when they are needed. */
const INCOMPLETE_TYPES =
  /^(?:attribute|campaign|contentArea|deliveryProfile|email$|journey|list|role|transactional|triggeredSend|user|verification)/
/** Tables that Marketing Cloud makes and fills. A retrieve leaves most of them out. */
const PLATFORM_TABLE =
  /_Salesforce(?:_\d+)?$|^(?:Einstein_|IGO_|PI_|PREDICTIVE_|MobileLine|ExpressionBuilder|(?:Cloud|Social)Pages_Data)/i

type MissingLink = Link & { readonly resolution: { readonly status: "missing" } }

/** A preview is the editor's old picture of a block, and never runs. */
const isMissed = (link: Link): link is MissingLink =>
  link.resolution.status === "missing" && !link.reference.optional && !link.reference.preview

/** The retrieved copy, without what a deploy adds to it. */
const retrievedIn = ({ graph, deploying }: ProjectContext): Graph => deploying?.before ?? graph

/** The child business units of an item's account. */
export const childrenOf = ({ businessUnits }: Project, { credential }: UnitName): Array<BusinessUnit> =>
  businessUnits.filter((unit) => unit.credential === credential && unit.mid !== unit.eid)

const isOwnParent = ({ project }: ProjectContext, unit: UnitName): boolean =>
  project.businessUnits.some((known) => businessUnitName(known) === businessUnitName(unit) && known.mid === known.eid)

const mayBeInParent = (context: ItemContext, link: MissingLink): boolean => {
  const { from, reference, resolution } = link
  // An asset's key is unique in the account, so the parent cannot have one that another business unit has.
  const isElsewhere = reference.type === "asset" && reference.by === "key" && resolution.near?.key === reference.value
  return resolution.maybeShared && !isElsewhere && !isOwnParent(context, from) && !needsOwnAsset(context, link)
}

const isRemovedByChange = ({ deploying, atBase }: ProjectContext, { from, reference }: Link): boolean =>
  (deploying?.before ?? atBase)?.resolve(from, reference).status === "found"

const IN_PARENT = `It may be shared from ${PARENT_BU}, which has none retrieved.`

/**
 * A step runs an activity, and there is no file of that type at all. If the config retrieves the type and no other
 * activity is missing, the type's last item was probably deleted.
 */
const mayHaveBeenLast = (
  { project, graph, deploying }: ProjectContext,
  { from, reference, resolution }: Link,
): boolean =>
  resolution.status === "not-retrieved" &&
  !deploying &&
  from.metadataType === "automation" &&
  reference.access === "runs" &&
  asList(asObject(project.config.metaDataTypes).retrieve).includes(targetType(reference)) &&
  namedTargets(graph, from, targetType(reference)).notRetrieved.size === 1

/** A branch has removed the target, and with it the last file of its type. */
const wasLastAtBase = (context: ProjectContext, link: Link): boolean =>
  link.resolution.status === "not-retrieved" && !context.deploying && isRemovedByChange(context, link)

/** Why it means nothing that a link's target is not on disk. Such a link is not checked. */
export const whyUnseen = (context: ItemContext, link: Link): string | undefined => {
  const { from, reference, resolution } = link
  if (reference.optional || reference.preview) return undefined
  if (mayHaveBeenLast(context, link) || wasLastAtBase(context, link)) return undefined
  if (resolution.status === "not-retrieved") return `None of this kind is retrieved from ${resolution.businessUnit}.`
  if (!isMissed(link) || link.resolution.near || isRemovedByChange(context, link)) return undefined
  const type = targetType(reference)
  if (INCOMPLETE_TYPES.test(type) || (from.metadataType === "event" && type === "automation")) {
    return `A retrieve does not show every ${type}.`
  }
  if (type === "dataExtension" && PLATFORM_TABLE.test(reference.value)) {
    return "It looks like one that Marketing Cloud keeps itself."
  }
  const home = homeOf(from, reference)
  const { found, missing, missingInJson } = namedTargets(retrievedIn(context), home, type)
  if (seemsRetrievedInPart(retrievedIn(context), home, type)) {
    return `More items of this type are missing from ${home.businessUnit} than are there, so it seems retrieved in part.`
  }
  // JSON comes from the server, so several missing targets in it show that the business unit uses shared ones.
  const usesShared = reference.origin === "json" ? missingInJson.size > 1 : missing.size > Math.max(1, found.size)
  return usesShared && mayBeInParent(context, link) ? IN_PARENT : undefined
}

/** The copy is not whole if it lacks an item that mcdev saw. The one in question does not count. */
const doubtAboutGap = (context: ProjectContext, home: UnitName, type: string, value: string): string | undefined => {
  const { include, exclude } = asObject(context.project.config.options)
  if (type in asObject(include) || type in asObject(exclude)) return `The config keeps some ${type} from a retrieve.`
  const { missingThoughSeen } = namedTargets(retrievedIn(context), home, type)
  return missingThoughSeen.size > Number(missingThoughSeen.has(foldName(value)))
    ? `${home.businessUnit} lacks other ${type} files too, so its copy may be incomplete.`
    : undefined
}

/**
 * A retrieved item that changed after every item of a type may have been retrieved after them. An older mcdev saved
 * some types without dates, so their age cannot be told.
 */
const doubtAboutAge = (
  { project, graph, deploying, item }: ItemContext,
  home: UnitName,
  type: string,
): string | undefined => {
  if (deploying || item.modifiedDate === undefined) return undefined
  const latest = lastChangeIn(itemsOfType(graph.unit(home), type))
  const mayBeOlder = latest === undefined ? isOlderFormat(project) : latest < item.modifiedDate
  return mayBeOlder ? `The ${type} files of ${home.businessUnit} may be older than this item.` : undefined
}

/** The tables and blocks that shared content names are those of the business unit that uses it. */
export const doubtAboutPlace = ({ from, reference }: Link): string | undefined =>
  from.metadataType === "asset" && from.shared && reference.origin !== "json" && !reference.shared
    ? "Shared content runs in the business unit that uses it."
    : undefined

type Doubt = (context: ItemContext, link: MissingLink) => string | undefined

const doubtAboutTable: Doubt = (_, { from, reference, resolution: { near } }) => {
  if (reference.via === "dataExtensionName") return "The JSON keeps the name that the data extension had at first."
  const isCode = reference.origin === "ampscript" || reference.origin === "ssjs"
  const isOwnShared = reference.shared && near?.shared && near.businessUnit === from.businessUnit
  return isOwnShared || (isCode && near && (reference.by === "key" || near.shared))
    ? "Marketing Cloud may find it all the same."
    : undefined
}

const doubtAboutAsset: Doubt = ({ project, graph, deploying }, { from, reference, resolution }) => {
  const retrieved = asList(asObject(project.config.metaDataTypes).retrieve)
  const lacksSnippets = retrieved.includes("asset-block") && !retrieved.includes("asset-other")
  if (lacksSnippets && /block/i.test(reference.via)) return "The config retrieves no code snippets (asset-other)."
  if (deploying) return undefined
  if (resolution.near && resolution.near.businessUnit !== from.businessUnit) return "Its folder may be shared."
  // Any business unit can share an asset with the others.
  const sharer = childrenOf(project, from).find((unit) => coverageOf(graph.unit(unit), "asset").subtypes.size === 0)
  return sharer ? `It may be shared from ${sharer.businessUnit}, which has none retrieved.` : undefined
}

/** Why a reference's target may exist although it is missing. */
const doubtAboutMissing: Doubt = (context, link) => {
  const { project, deploying } = context
  const { from, reference } = link
  const type = targetType(reference)
  const home = homeOf(from, reference)
  if (reference.by !== "pageId" && lookUp(deploying?.unproven ?? [], type, reference.by, reference.value).length > 0) {
    return "The deploy folder has one, which is left out of this deploy and may never have been deployed."
  }
  if (INCOMPLETE_TYPES.test(type)) return `A retrieve does not show every ${type}.`
  // `mcdev upgrade` changes the config and leaves the files, so an automation that has no keys is of the old format too.
  const isByNames = reference.access === "runs" && from.references.every(({ via }) => via !== "r__key")
  if (reference.origin === "json" && !deploying && (isOlderFormat(project) || isByNames)) {
    return "An older mcdev also saved references to items that were renamed, or that it does not retrieve."
  }
  return (
    (type === "dataExtension" ? doubtAboutTable(context, link) : undefined) ??
    (mayBeInParent(context, link) ? IN_PARENT : undefined) ??
    (type === "asset" ? doubtAboutAsset(context, link) : undefined) ??
    (needsOwnAsset(context, link) ? undefined : doubtAboutPlace(link)) ??
    doubtAboutGap(context, home, type, reference.value) ??
    doubtAboutAge(context, home, type)
  )
}

/** The report on a reference whose target is not among the retrieved items of its type. */
export const missingTarget = (context: ItemContext, link: Link): Array<ItemReport> => {
  if (wasLastAtBase(context, link) && !link.reference.optional && !link.reference.preview) {
    const { value, path, line } = link.reference
    const message = `This names ${quoted(value)}, which the branch removes with every other ${targetType(link.reference)}.`
    return [{ message, path, line, doubt: "The project may only have stopped keeping that type." }]
  }
  if (mayHaveBeenLast(context, link)) {
    const { value, path, line } = link.reference
    const message = `A step runs ${quoted(value)}, but ${link.from.businessUnit} has no retrieved ${targetType(link.reference)}.`
    return [{ message, path, line, doubt: "That type may never have been retrieved." }]
  }
  if (!isMissed(link) || whyUnseen(context, link)) return []
  const { from, reference, resolution } = link
  if (reference.otherwise?.by === "name" && resolution.near) return []
  const { value, shared, by, via, path, line } = reference
  const reason = explain(from, reference, { ...resolution, maybeShared: false }).replace(/\.$/, "")
  const isStep = from.metadataType === "automation" && reference.access === "runs"
  const lead = reference.origin === "sql" ? "The query reads" : isStep ? "A step runs" : `${via} names`
  const needsOwn = needsOwnAsset(context, link)
  const outcome = needsOwn ? " mcdev skips an asset that names one it cannot find." : ""
  const home = homeOf(from, reference)
  const items = itemsOfType(context.graph.unit(home), targetType(reference))
  return [
    {
      message: `${lead} ${quoted(shared ? `ENT.${value}` : value)}, but ${reason}.${outcome}`,
      path,
      line,
      nameOnLine: reference.origin === "json" ? undefined : by === "path" ? value.split("/").at(-1) : value,
      // One missing item is one fault, however it is spelled and called.
      sameFaultAs: [businessUnitName(home), targetType(reference), foldName(value), needsOwn].join("\n"),
      skipsItem: needsOwn || via.startsWith("r__"),
      doubt: isRemovedByChange(context, link) ? undefined : doubtAboutMissing(context, link),
      misspelled: resolution.near ? undefined : { name: value, among: items, by: by === "key" ? "key" : "name" },
    },
  ]
}

export const isKeptByPlatform = (table: Item): boolean =>
  isSynchronized(table) || PLATFORM_TABLE.test(table.name) || table.name.startsWith("_")

/** Why a table's fields may differ from those in its file. */
export const doubtAboutFields = (context: ItemContext, table: Item): string | undefined =>
  isKeptByPlatform(table)
    ? "Marketing Cloud keeps this table's fields itself."
    : doubtAboutAge(context, table, "dataExtension")
