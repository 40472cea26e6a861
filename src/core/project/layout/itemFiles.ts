import { groupBy, memoizeByText } from "../../base/collections.ts"
import type { Directories } from "../project.ts"
import { type Area, areaOf, childPath } from "./areas.ts"
import { decodeFileName } from "./fileNames.ts"
import { currentTypeName } from "./formerTypes.ts"

/** `metadata` is the item's JSON, `doc` the page that mcdev generates from it, `attachment` an asset's uploaded file. */
type FileRole = "metadata" | "code" | "doc" | "attachment"

/** What a file's path says about it. */
export interface ItemFile {
  readonly path: string
  readonly area: Area
  /** By its current name, and without an asset's subtype. */
  readonly metadataType: string
  readonly assetSubtype: string | undefined
  /** The item's key, as the path spells it. mcdev refuses an item whose JSON holds another. */
  readonly fileKey: string
  readonly role: FileRole
  /** The name before the suffix: the key, or in an asset's own folder a part such as `views.html.content`. */
  readonly stem: string
  /** In lower case, without the dot. */
  readonly extension: string
  /** The same for all files of one item, and for no others. */
  readonly group: string
}

/** An item's files. Where the JSON is gone, the others are orphans. */
export interface FileGroup<File extends ItemFile = ItemFile> {
  readonly metadata: File
  readonly companions: ReadonlyArray<File>
}

/** What a folder's path says about the files in it. */
export interface ParsedFolder {
  readonly area: Area
  /** With a trailing slash. */
  readonly prefix: string
  /** The type as the suffixes of these files name it, in lower case. */
  readonly suffixType: string
  /** The suffix of HTML in this folder. Most files of a project have it, so it is parsed only once. */
  readonly htmlSuffix: Suffix | undefined
  readonly metadataType: string
  readonly assetSubtype: string | undefined
  /** Emails, templates and pages have a folder of their own, named after the key, with the slots' blocks below it. */
  readonly owner: { readonly folder: string; readonly fileKey: string } | undefined
}

const SUFFIX = /^\.([a-z]+)(?:-[a-z]+)??-(meta|doc)\.([a-z\d]+)$/

/** Reads the path of a folder in `area`. The area's own folder holds no items. */
export const parseFolder = (area: Area, folder: string): ParsedFolder | undefined => {
  if (folder === area.path) return undefined
  const [typeFolder = "", subtype, ...below] = folder.slice(childPath(area.path, "").length).split("/")
  const isAsset = typeFolder === "asset"
  const ownFolder = below.length > 1 && below.at(-1) === "blocks" ? below.slice(0, -1) : below
  return {
    area,
    prefix: `${folder}/`,
    suffixType: typeFolder.toLowerCase(),
    htmlSuffix: isAsset ? parseSuffix(`.asset-${subtype}-meta.html`) : undefined,
    metadataType: currentTypeName(typeFolder),
    assetSubtype: isAsset ? subtype : undefined,
    owner:
      isAsset && below.length > 0
        ? {
            folder: ownFolder === below ? folder : folder.slice(0, folder.lastIndexOf("/")),
            fileKey: decodeFileName(ownFolder.join("/")),
          }
        : undefined,
  }
}

/** What follows the stem in a name such as `key.query-meta.sql`. */
interface Suffix {
  readonly text: string
  /** In lower case, as `extension` is. */
  readonly type: string
  readonly role: FileRole
  readonly extension: string
}

const readSuffix = (text: string): Suffix | undefined => {
  const [, type, kind, extension] = SUFFIX.exec(text.toLowerCase()) ?? []
  if (type === undefined || extension === undefined) return undefined
  const role = kind === "doc" || extension === "md" ? "doc" : extension === "json" ? "metadata" : "code"
  return { text, type, role, extension }
}

/** A project has a few dozen suffixes of items' files. Other names are not remembered, as there is no end to them. */
const readKnownSuffix = memoizeByText(readSuffix)

const parseSuffix = (name: string): Suffix | undefined => {
  const text = name.slice(name.lastIndexOf(".", name.lastIndexOf(".") - 1))
  return text.includes("-meta.") ? readKnownSuffix(text) : readSuffix(text)
}

/** An asset's uploaded file lies beside its JSON, under any extension. */
const asUpload = ({ assetSubtype, owner }: ParsedFolder, name: string): Omit<Suffix, "type"> | undefined => {
  const text = name.slice(name.lastIndexOf("."))
  const isUpload = assetSubtype !== undefined && owner === undefined && name.lastIndexOf(".") > 0
  return isUpload ? { text, role: "attachment", extension: text.slice(1).toLowerCase() } : undefined
}

const endingOf = (folder: ParsedFolder, name: string): Omit<Suffix, "type"> | undefined => {
  const { htmlSuffix } = folder
  const suffix = htmlSuffix && name.endsWith(htmlSuffix.text) ? htmlSuffix : parseSuffix(name)
  return suffix?.type === folder.suffixType ? suffix : asUpload(folder, name)
}

/** The `role` that `fileAt` would give. */
export const roleAt = (folder: ParsedFolder, name: string): FileRole | undefined => endingOf(folder, name)?.role

/** Identifies a file by its folder and name, in the layouts of mcdev 3 to 10. Undefined if it belongs to no item. */
export const fileAt = (folder: ParsedFolder, name: string): ItemFile | undefined => {
  const { area, prefix, metadataType, assetSubtype, owner } = folder
  const ending = endingOf(folder, name)
  if (ending === undefined) return undefined
  const { text, role, extension } = ending
  const stem = decodeFileName(name.slice(0, -text.length))
  return {
    path: prefix + name,
    area,
    metadataType,
    assetSubtype,
    fileKey: owner !== undefined && role !== "metadata" ? owner.fileKey : stem,
    role,
    stem,
    extension,
    group: owner?.folder ?? `${prefix}/${stem}`,
  }
}

/** Identifies any project-relative path. */
export const locateFile = (directories: Directories, path: string): ItemFile | undefined => {
  const area = areaOf(directories, path)
  const slash = path.lastIndexOf("/")
  const folder = area && slash > 0 ? parseFolder(area, path.slice(0, slash)) : undefined
  return folder && fileAt(folder, path.slice(slash + 1))
}

export const byPath = (a: { readonly path: string }, b: { readonly path: string }): number =>
  a.path < b.path ? -1 : Number(a.path > b.path)

/**
 * The items among the files of one `group`: one, unless the JSON is gone or a folder holds several. A companion then
 * goes to the JSON of its own name, else to the one that the folder is named after, else to the first.
 */
export const itemsInGroup = <File extends ItemFile>(files: ReadonlyArray<File>): Array<FileGroup<File>> => {
  const items = files
    .filter(({ role }) => role === "metadata")
    .sort(byPath)
    .map((metadata) => ({ metadata, companions: [] as Array<File> }))
  const byKey = items.length > 1 ? new Map(items.map((item) => [item.metadata.fileKey, item])) : undefined
  for (const file of files) {
    if (file.role !== "metadata") (byKey?.get(file.stem) ?? byKey?.get(file.fileKey) ?? items[0])?.companions.push(file)
  }
  return items
}

/** Groups any files into items, all in the order of their paths. Orphans are left out. */
export const groupFiles = <File extends ItemFile>(files: Iterable<File>): Array<FileGroup<File>> =>
  [...groupBy([...files].sort(byPath), (file) => file.group).values()]
    .flatMap(itemsInGroup)
    .sort((a, b) => byPath(a.metadata, b.metadata))
