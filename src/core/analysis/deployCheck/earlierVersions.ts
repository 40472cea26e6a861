/** By default a build also writes into the target's retrieve folder. This works out what a copy held before that. */
import { memoize } from "../../base/collections.ts"
import type { JsonObject } from "../../base/json.ts"
import type { EarlierVersion } from "../../mcdev/deploy/earlierVersion.ts"
import {
  haveSameBytes,
  type ItemVersion,
  pathInUnit,
  placed,
  savedAt,
  versionOfItem,
} from "../../mcdev/deploy/itemVersion.ts"
import { itemsOfType, type Unit } from "../../project/graph/directory.ts"
import { buildItem, isProblem, type ReadFile } from "../../project/items/build.ts"
import type { Item } from "../../project/items/item.ts"
import { jsonOf } from "../../project/items/readFiles.ts"
import type { ItemFile } from "../../project/layout/itemFiles.ts"
import type { Scanner } from "../../project/references/scanner.ts"
import { lastChangeIn } from "../rules/retrieveCoverage.ts"
import type { KnownVersion } from "./model.ts"

const companionsOf = ({ files }: Item): Array<ItemFile> => files.companions.filter(({ role }) => role !== "doc")

/** The files that a build writes. */
export const builtFilesOf = (item: Item): Array<ItemFile> => [item.files.metadata, ...companionsOf(item)]

/** Git may check a file out with other line ends than mcdev wrote. */
const textOf = (bytes: ReturnType<ReadFile>): string | undefined =>
  isProblem(bytes) ? undefined : bytes.toString("latin1").replaceAll("\r\n", "\n")

/** A retrieved copy whose JSON is the very file that is to be deployed. */
export interface PossibleBuild {
  readonly copy: Item
  /** The files that are the same on both sides. */
  readonly sameFiles: ReadonlyArray<ItemFile>
  /** Every file is the same, and it lacks what a build removes. Otherwise it is more likely a retrieved item that someone copied. */
  readonly isWhole: boolean
  /** Every file is the same, and it has what a build removes: someone copied it to the deploy folder as it was retrieved. */
  readonly isPlainCopy: boolean
}

/** Properties that a retrieve writes and a build removes. */
const SERVER_STAMPS = ["createdDate", "CreatedDate", "lastUpdated", "businessUnitAvailability", "interactionCount"]

const hasServerStamps = (json: JsonObject): boolean => SERVER_STAMPS.some((property) => property in json)

export const findPossibleBuild = (sent: Item, copy: Item, read: ReadFile): PossibleBuild | undefined => {
  const sentFiles = new Map(builtFilesOf(sent).map((file) => [pathInUnit(file), file]))
  const isSame = (file: ItemFile): boolean => {
    const other = sentFiles.get(pathInUnit(file))
    return other !== undefined && textOf(read(file)) === textOf(read(other))
  }
  if (!isSame(copy.files.metadata)) return undefined
  const sameFiles = [copy.files.metadata, ...companionsOf(copy).filter(isSame)]
  const isSameItem = sameFiles.length === sentFiles.size
  const isPlainCopy = isSameItem && sent !== copy && hasServerStamps(jsonOf(copy, read))
  return { copy, sameFiles, isWhole: isSameItem && !isPlainCopy, isPlainCopy }
}

/** Some types are retrieved without dates. Beside items that were plainly copied, theirs count as copied too. */
export const withUndatedCopies = (
  builds: ReadonlyArray<PossibleBuild>,
  target: Unit<Item>,
): ReadonlyArray<PossibleBuild> => {
  if (!builds.some(({ isPlainCopy }) => isPlainCopy)) return builds
  const isUndated = ({ metadataType }: Item): boolean => lastChangeIn(itemsOfType(target, metadataType)) === undefined
  return builds.map((build) => (isUndated(build.copy) ? { ...build, isWhole: false } : build))
}

/**
 * Which of the versions that the user has had is most likely the target's. Undefined if it is the copy itself. `itself`
 * and `untracked` are as in `Baseline`; the caller must know that git keeps the target's folder at all.
 */
export const likeliestBefore = (
  { copy, sameFiles, isWhole }: PossibleBuild,
  versions: ReadonlyArray<EarlierVersion>,
  read: ReadFile,
): EarlierVersion | "itself" | "untracked" | undefined => {
  const differs = ({ version }: EarlierVersion): boolean => {
    const earlier = placed(version, copy.files.metadata.area)
    return sameFiles.some((file) => textOf(earlier.read(file)) !== textOf(read(file)))
  }
  const downloaded = versions.find(({ source }) => source === "retrieved" || source === "reply")
  const committed = versions.filter(({ source }) => source === "git")
  // The server dates each change, and an edit leaves the date. So of the versions with the copy's date, the first was retrieved.
  const date = savedAt(versionOfItem(copy, read))
  const hasSameDate = ({ version }: EarlierVersion): boolean => date !== undefined && savedAt(version) === date
  const asRetrieved = downloaded && hasSameDate(downloaded) ? downloaded : committed.findLast(hasSameDate)
  const known = isWhole ? downloaded : (asRetrieved ?? committed[0] ?? downloaded)
  if (known !== undefined) return differs(known) ? known : undefined
  return isWhole ? (committed.find(differs) ?? (committed.length > 0 ? "itself" : "untracked")) : undefined
}

/** Checks follow one another against the same earlier versions, so the last one that was read for a copy is kept. */
const lastReadFor = memoize((_copy: Item): { version?: ItemVersion; item?: Item } => ({}))

/** The item that a copy was in this version. */
export const knownVersionOf = (
  copy: Item,
  version: ItemVersion,
  source: KnownVersion["source"],
  scan: Scanner,
): KnownVersion => {
  const { group, read } = placed(version, copy.files.metadata.area)
  const last = lastReadFor(copy)
  const item = (last.version && haveSameBytes(last.version, version) && last.item) || buildItem(group, read, scan)
  Object.assign(last, { version, item })
  return { item, read, source }
}
