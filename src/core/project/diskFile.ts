import { sep } from "node:path"
import type { ReadRefusal } from "./errors.ts"

/** The part of Node's `Stats` that is used. */
export interface FileStatus {
  isFile(): boolean
  isDirectory(): boolean
  isSymbolicLink(): boolean
  readonly ino: number
  readonly nlink: number
  readonly size: number
  readonly mtimeMs: number
  readonly ctimeMs: number
  /** For a file that is not read from the local disk: its bytes, or why there are none. */
  readonly content?: Buffer | ReadRefusal
}

/** A regular file inside the project, as it was when last looked at. */
export interface DiskFile extends Pick<FileStatus, "content"> {
  readonly realFolder: string
  readonly name: string
  /** If the name is a symbolic link, the real path of the file. */
  readonly target: string | undefined
  readonly inode: number
  readonly bytes: number
  /** In milliseconds since 1970. */
  readonly modifiedAt: number
  /**
   * The status change time, which differs after any write, also one that restores `modifiedAt`. It is `NaN`, which equals
   * nothing, for a file that changed so recently that a second write could get the same time.
   */
  readonly changedAt: number
}

/**
 * A class, since V8 learns from the first look at a project that what a literal makes lives long. Without watches, each
 * later look would then leave its copies in memory until a full garbage collection.
 */
export class LocalFile implements DiskFile {
  readonly realFolder: string
  readonly name: string
  readonly target: string | undefined
  readonly inode: number
  readonly bytes: number
  readonly modifiedAt: number
  readonly changedAt: number

  constructor({ realFolder, name, target, inode, bytes, modifiedAt, changedAt }: DiskFile) {
    this.realFolder = realFolder
    this.name = name
    this.target = target
    this.inode = inode
    this.bytes = bytes
    this.modifiedAt = modifiedAt
    this.changedAt = changedAt
  }
}

/** A file that changed this far in the future is on a disk with another clock, such as a network drive. */
const OTHER_CLOCK_MILLISECONDS = 60_000

/** Two writes within one tick of the file system's clock look like one. Some clocks tick every two seconds. */
const isSettled = (changedAt: number, now: number): boolean =>
  now - changedAt > (changedAt % 1000 === 0 ? 2000 : 20) || changedAt - now > OTHER_CLOCK_MILLISECONDS

/** `now` is a time before `stats` was taken. */
export const diskFile = (
  realFolder: string,
  name: string,
  stats: FileStatus,
  now: number,
  target?: string,
): DiskFile => {
  const changedAt = isSettled(stats.ctimeMs, now) ? stats.ctimeMs : Number.NaN
  const file = { realFolder, name, target, inode: stats.ino, bytes: stats.size, modifiedAt: stats.mtimeMs, changedAt }
  return stats.content === undefined ? new LocalFile(file) : { ...file, content: stats.content }
}

export const realPathOf = ({ realFolder, name, target }: DiskFile): string => target ?? realFolder + sep + name

const hasSameContent = (before: DiskFile, after: DiskFile): boolean =>
  typeof before.content === "object" && typeof after.content === "object"
    ? before.content.equals(after.content)
    : before.changedAt === after.changedAt && before.content === after.content

export const isUnchanged = (before: DiskFile, after: DiskFile): boolean =>
  hasSameContent(before, after) &&
  before.modifiedAt === after.modifiedAt &&
  before.bytes === after.bytes &&
  before.inode === after.inode &&
  before.realFolder === after.realFolder &&
  before.target === after.target
