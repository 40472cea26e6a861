import { basename, sep } from "node:path"
import { childPath } from "../../core/project/layout/areas.ts"
import type { Resolved, Watcher } from "../ProjectFiles.ts"
import type { Entry } from "./entries.ts"
import type { ListedFiles } from "./StatAhead.ts"

/** What the index knows of one folder, and whether it must look again. */
export class Folder {
  readonly path: string
  readonly depth: number
  readonly children = new Map<string, Folder>()
  realPath: string
  behindLink: boolean
  entries: ReadonlyArray<Entry> = []
  /** The entries that the first pass of a refresh has found, until the second has taken them over. */
  unchecked: ReadonlyArray<Entry> | undefined
  /** With them, the files that it has only listed. */
  uncheckedFiles: ListedFiles | undefined
  /** The names that the watcher has reported since the last look. */
  reported: Set<string> | undefined
  /** Every name needs a look, reported or not. */
  stale = true
  /** A linked file can be written under its other name, which this folder's watch does not report. */
  holdsLinks = false
  removed = false
  /** Undefined until the folder is looked at a second time, which spares one system call for each new folder. */
  #inode: number | undefined
  #watcher: ReturnType<Watcher["watch"]> | undefined

  constructor(path: string, realPath: string, parent?: Folder) {
    this.path = path
    this.realPath = realPath
    this.depth = parent ? parent.depth + 1 : 0
    this.behindLink = parent?.behindLink ?? false
  }

  /** Whether the watch reports every change here, so that only the reported names need a look. */
  get isFollowed(): boolean {
    return !this.stale && !this.holdsLinks && this.#watcher !== undefined
  }

  addChild(name: string): Folder {
    const child = new Folder(childPath(this.path, name), this.realPath + sep + name, this)
    this.children.set(name, child)
    return child
  }

  /** This folder and all below it. */
  subtree(): Array<Folder> {
    const folders: Array<Folder> = [this]
    for (const folder of folders) for (const child of folder.children.values()) folders.push(child)
    return folders
  }

  /** Notes where the folder is now. */
  place({ realPath, stats }: Resolved, behindLink: boolean): void {
    if (this.realPath !== realPath || this.#inode !== stats.ino) this.unwatchAll()
    this.realPath = realPath
    this.#inode = stats.ino
    this.behindLink = behindLink
  }

  /** Throws if the system gives no watcher. */
  watch(watcher: Watcher): void {
    this.#watcher ??= watcher.watch(this.realPath, (name) => {
      // A folder that is moved or deleted reports its own name. Its successor may even get the same inode.
      if (name === null || name === basename(this.realPath)) this.unwatchAll()
      else (this.reported ??= new Set()).add(name)
    })
  }

  /** A watch stays with its folder when that is moved. So when one may have been replaced, all at and below it close. */
  unwatchAll(): void {
    for (const folder of this.subtree()) {
      folder.#watcher?.close()
      folder.#watcher = undefined
    }
  }
}
