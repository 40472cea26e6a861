import { MAX_FILE_BYTES } from "../../core/project/boundary.ts"
import type { DiskFile } from "../../core/project/diskFile.ts"
import type { ReadRefusal } from "../../core/project/errors.ts"
import type { ReadFile, SourceFile } from "../../core/project/items/build.ts"
import type { FileView } from "../ProjectFiles.ts"
import type { IndexedFile } from "./indexedFile.ts"

/** Stands in for an item's file that may not be opened, so that the item does not look complete without it. */
export const REFUSED: DiskFile = {
  realFolder: "",
  name: "",
  target: undefined,
  inode: 0,
  bytes: 0,
  modifiedAt: 0,
  changedAt: Number.NaN,
}

const REASONS: Partial<Record<ReadRefusal, string>> = {
  "not-a-file": "it is no regular file inside the project",
  secret: "it is a link to the file with mcdev's secrets",
  "too-large": `it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB`,
}

/** Reads the files of indexed items with a view's `read` or `borrow`. */
export const makeReader =
  (read: FileView["read"]): ReadFile<SourceFile> =>
  (file) => {
    const { disk } = file as IndexedFile
    const bytes = disk.name === REFUSED.name ? "not-a-file" : read(disk)
    if (typeof bytes !== "string") return bytes
    return { path: file.path, code: "unavailable", reason: REASONS[bytes] ?? "the system refuses to open it" }
  }

/** Only what reading needs of a file, since it is copied to the helper thread as JSON. */
export type FileToRead = readonly [
  realFolder: string,
  name: string,
  inode: number,
  bytes: number,
  target: string | null,
]

export const toReadElsewhere = ({ realFolder, name, inode, bytes, target }: DiskFile): FileToRead => [
  realFolder,
  name,
  inode,
  bytes,
  target ?? null,
]

export const fileToRead = ([realFolder, name, inode, bytes, target]: FileToRead): DiskFile => ({
  realFolder,
  name,
  target: target ?? undefined,
  inode,
  bytes,
  modifiedAt: 0,
  changedAt: Number.NaN,
})
