// Works out the project as it is before a deploy, and as it will be after it.
import { concat } from "../../base/collections.ts"
import { coverageOf, lookUp, type Unit } from "../../project/graph/directory.ts"
import { type Graph, graphOfUnits } from "../../project/graph/graph.ts"
import type { ReadFile } from "../../project/items/build.ts"
import { foldName, type Item } from "../../project/items/item.ts"
import { jsonOf } from "../../project/items/readFiles.ts"
import type { ItemFile } from "../../project/layout/itemFiles.ts"
import { businessUnitName, PARENT_BU } from "../../project/project.ts"
import { type Deploying, itemContext, type ProjectContext } from "../rules/context.ts"
import { fieldsAfter, fieldsAsSaved } from "./fields.ts"
import { type Baseline, type DeployItem, type DeployPackage, knownOf, type KnownVersion } from "./model.ts"

/** What is known of the business unit that a deploy goes to. */
export interface DeployTarget {
  /** The retrieved items of the target's account. */
  readonly retrieved: Graph
  /** For each retrieved copy that a build may have written, what the target had instead. */
  readonly earlierVersions: ReadonlyMap<Item, Baseline>
  /** What the server holds right now, by the package's item. It outranks the files. */
  readonly live?: ReadonlyMap<Item, KnownVersion | "absent"> | undefined
}

interface SimulatedProject extends ProjectContext {
  readonly deploying: Deploying
  /** Reads the files of the items in `graph`. */
  readonly read: ReadFile
}

export interface DeploySimulation {
  readonly deployPackage: DeployPackage
  readonly before: SimulatedProject
  readonly after: SimulatedProject
  readonly deployItems: ReadonlyArray<DeployItem>
}

/** The retrieved item with the same key. Of several, a copied file loses. */
export const copyOf = (
  unit: Unit<Item>,
  { metadataType, key }: Pick<Item, "metadataType" | "key">,
): Item | undefined => {
  const copies = lookUp(unit, metadataType, "key", key)
  return copies.find(({ fileKey }) => fileKey === key) ?? copies[0]
}

/** With --matchName, mcdev updates the one data extension or asset that has the same name, kind and folder. */
const namesakeOf = (unit: Unit<Item>, sent: Item, flags: DeployPackage["flags"]): Item | undefined => {
  if (!flags.has("matchName") || !["dataExtension", "asset"].includes(sent.metadataType)) return undefined
  const [only, rival] = lookUp(unit, sent.metadataType, "name", sent.name).filter(
    ({ name, assetType }) => name === sent.name && assetType === sent.assetType,
  )
  const ignoresFolder = flags.has("ignoreFolder") && sent.metadataType === "dataExtension"
  return rival === undefined && (ignoresFolder || only?.folder === sent.folder) ? only : undefined
}

/** In a child business unit, mcdev counts the tables that the parent shares as the child's own. */
const sharedTableWithKey = (graph: Graph, sent: Item): Item | undefined => {
  const parent = graph.unit({ credential: sent.credential, businessUnit: PARENT_BU })
  const table = sent.metadataType === "dataExtension" ? copyOf(parent, sent) : undefined
  return table?.shared && table.key === sent.key ? table : undefined
}

const identityOf = (item: Item): string => `${businessUnitName(item)} ${item.metadataType} ${foldName(item.key)}`

/** The versions that take the place of retrieved copies, and the graph with them. */
const targetBefore = (
  { project }: DeployPackage,
  { retrieved, earlierVersions, live = new Map() }: DeployTarget,
): { readonly versions: ReadonlyArray<KnownVersion>; readonly graph: Graph; readonly unproven: Unit<Item> } => {
  const lookedUp = new Set(Array.from(live, ([sent, version]) => identityOf(knownOf(version)?.item ?? sent)))
  const isOpen = (copy: Item): boolean => lookedUp.size === 0 || !lookedUp.has(identityOf(copy))
  const earlier = [...earlierVersions].filter(([copy]) => isOpen(copy))
  const versions = [...earlier.map(([, was]) => was), ...live.values()].flatMap((was) => knownOf(was) ?? [])
  const changed = new Set(
    [...earlierVersions.keys(), ...live.keys(), ...versions.map(({ item }) => item)].map(businessUnitName),
  )
  const units = project.businessUnits.map((unit) => {
    const name = businessUnitName(unit)
    if (!changed.has(name)) return retrieved.unit(unit)
    const kept = retrieved.unit(unit).filter((copy) => !earlierVersions.has(copy) && isOpen(copy))
    return concat([kept, versions.map(({ item }) => item).filter((item) => businessUnitName(item) === name)])
  })
  const unproven = earlier.filter(([, was]) => was === "unknown" || was === "untracked").map(([copy]) => copy)
  return { versions, graph: graphOfUnits(units), unproven }
}

/** `read` reads the files of the package and of the retrieved items. */
export const simulateDeploy = (
  deployPackage: DeployPackage,
  target: DeployTarget,
  read: ReadFile,
): DeploySimulation => {
  const { project, unit, flags, keySuffix = "" } = deployPackage
  const { versions, graph: before, unproven } = targetBefore(deployPackage, target)
  const versionOf = new Map(versions.map((version) => [version.item, version]))
  const held = before.unit(unit)

  const baselineOf = (sent: Item): Baseline => {
    const live = target.live?.get(sent)
    if (live !== undefined) return live
    const item =
      copyOf(held, sent) ?? copyOf(held, { ...sent, key: sent.key + keySuffix }) ?? namesakeOf(held, sent, flags)
    if (item !== undefined)
      return item.problem ? "unknown" : (versionOf.get(item) ?? { item, read, source: "retrieve" })
    const shared = sharedTableWithKey(before, sent)
    if (shared !== undefined) return { item: shared, read, source: "retrieve" }
    if (!coverageOf(held, sent.metadataType).subtypes.has(sent.assetSubtype)) return "unknown"
    const copy = copyOf(unproven, sent)
    return (copy && target.earlierVersions.get(copy)) ?? "absent"
  }

  const entries = deployPackage.items
    .map((sent) => ({ sent, baseline: baselineOf(sent) }))
    .filter(({ baseline }) => !flags.has("noUpdate") || knownOf(baseline) === undefined)
    .map(({ sent, baseline }) => {
      const was = knownOf(baseline)?.item
      const fields = was ? fieldsAfter(sent, jsonOf(sent, read), was) : fieldsAsSaved(sent)
      const item = sent.fields && (was || baseline === "absent") ? { ...sent, fields } : sent
      return { sent, baseline, item, was }
    })
  const graph = before.overlay(
    entries.map(({ item }) => item),
    entries.flatMap(({ was }) => was ?? []),
  )

  // An earlier version can have the very files of what is sent from the retrieve folder, with other content.
  const readerWith = (used: ReadonlyArray<KnownVersion>): ReadFile => {
    const filesOf = ({ files }: Item): Array<ItemFile> => [files.metadata, ...files.companions]
    const readers = new Map(
      used.flatMap((version) => filesOf(version.item).map((file) => [file, version.read] as const)),
    )
    return (file) => (readers.get(file) ?? read)(file)
  }
  const replaced = new Set(entries.map(({ was }) => was))
  const sentItems = new Set(entries.map(({ item }) => item))
  const deploying = { flags, before, unproven, sends: (item: Item): boolean => sentItems.has(item) }
  const after = { project, graph, deploying, read: readerWith(versions.filter(({ item }) => !replaced.has(item))) }
  return {
    deployPackage,
    before: { ...after, graph: before, read: readerWith(versions) },
    after,
    deployItems: entries.map(({ item, sent, baseline }) => ({
      ...itemContext(after, item, after.read),
      deploying,
      unit,
      sent,
      baseline,
      isLookedUp: target.live?.has(sent) ?? false,
    })),
  }
}
