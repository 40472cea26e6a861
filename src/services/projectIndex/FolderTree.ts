import { isWithin, mayBeSecret } from "../../core/project/boundary.ts"
import { diskFile } from "../../core/project/diskFile.ts"
import { layoutFinding, refusalFinding } from "../../core/project/items/findings.ts"
import { childPath } from "../../core/project/layout/areas.ts"
import type { FileView, FolderEntry, Resolved } from "../ProjectFiles.ts"
import { type Entry, keepUnchanged } from "./entries.ts"
import { Folder } from "./Folder.ts"
import type { ListedFiles, StatAhead } from "./StatAhead.ts"

/** Real projects nest 4 deep below a business unit; a retrieved tree of Marketing Cloud folders goes deeper. */
const MAX_DEPTH = 32

const isOrdinaryFile = (entry: FolderEntry): boolean => entry.isFile() && !mayBeSecret(entry.name)

type OnChange = (folder: string, entries: ReadonlyArray<Entry>) => void

/** What a refresh uses to look at the files. */
export interface RefreshContext {
  readonly view: FileView
  readonly ahead: StatAhead
  /** When the call began, which is before any file was looked at. */
  readonly startedAt: number
  /** The trees that this call has already brought up to date with the local disk. */
  readonly checked: WeakSet<object> | undefined
}

/** A refresh has two passes. Each call does one folder of a pass, and returns false once the pass is done. */
export interface Refresh {
  /** Finds the names. */
  readonly list: () => boolean
  /** After that, looks at the files among them. */
  readonly check: () => boolean
}

/**
 * The files below one folder of a project. It tells `onChange` of each folder whose entries change. Where watching can
 * be trusted, a refresh looks only at what was reported; otherwise at everything.
 */
export class FolderTree {
  readonly #top: Folder
  readonly #onChange: OnChange
  /** Decided at the first look at the local disk. */
  #watching: boolean | undefined
  #epoch: number | undefined

  constructor(folder: string, onChange: OnChange) {
    this.#top = new Folder(folder, "")
    this.#onChange = onChange
  }

  /**
   * Starts a refresh, given where the top folder is now. The tree is consistent after every step, so refreshes may overlap,
   * and may be abandoned.
   */
  refresh(top: Resolved, verify: boolean | ((folder: string) => boolean), context: RefreshContext): Refresh {
    const { watcher } = context.view
    const checkedTrees = watcher && context.checked
    if (!verify && checkedTrees?.has(this) && !this.#top.stale) return { list: () => false, check: () => false }
    this.#watching ??= watcher?.isReliable(top.realPath)
    const distrust = watcher === undefined || watcher.epoch() !== this.#epoch || verify
    this.#epoch = watcher?.epoch()
    for (const folder of distrust ? this.#top.subtree() : []) {
      folder.stale ||= typeof distrust === "function" ? distrust(folder.path) : true
    }
    this.#top.place(top, false)
    const pending = [this.#top]
    const listed: Array<Folder> = []
    let checked = 0
    return {
      list: () => {
        for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
          if (folder.removed) continue
          const isDue = folder.reported !== undefined || !folder.isFollowed
          if (isDue) this.#look(folder, context)
          if (folder.unchecked !== undefined) listed.push(folder)
          if (folder.children.size > 0) for (const child of folder.children.values()) pending.push(child)
          if (isDue) return true
        }
        return false
      },
      check: () => {
        const folder = listed[checked++]
        if (folder !== undefined && !folder.removed) this.#check(folder, context)
        if (folder === undefined) checkedTrees?.add(this)
        return folder !== undefined
      },
    }
  }

  /** Closes all watches. From then on, every refresh looks at every file. */
  stopWatching(): void {
    this.#watching = false
    this.#top.unwatchAll()
  }

  #watch(folder: Folder, { watcher }: FileView): void {
    try {
      if (this.#watching && watcher) folder.watch(watcher)
    } catch (error) {
      // The system has run out of watches, and the user's editor needs them more.
      if (["ENOSPC", "EMFILE"].includes((error as NodeJS.ErrnoException).code ?? "")) this.stopWatching()
    }
  }

  #look(folder: Folder, context: RefreshContext): void {
    const { reported } = folder
    folder.reported = undefined
    for (const name of reported ?? []) folder.children.get(name)?.unwatchAll()
    // A listing that an earlier refresh left unchecked may be older than the reports, so the folder is listed again.
    if (!reported || !folder.isFollowed || folder.unchecked) return this.#list(folder, context)
    const unreported = folder.entries.filter(({ name }) => !reported.has(name))
    folder.unchecked = unreported.concat(this.#lookAtAll(folder, [...reported], context))
  }

  #list(folder: Folder, context: RefreshContext): void {
    const { view, ahead } = context
    folder.stale = view.watcher === undefined
    folder.holdsLinks = false
    // The watch starts before the listing, so that no change in between is missed.
    this.#watch(folder, view)
    const listed = view.list(folder.realPath)
    const found = typeof listed === "string" ? [] : listed
    if (folder.children.size > 0) {
      const present = new Set(found.filter((entry) => !entry.isFile()).map(({ name }) => name))
      for (const name of folder.children.keys()) if (!present.has(name)) this.#forget(folder, name)
    }
    if (listed === "unreadable") {
      folder.stale = true
      folder.unchecked = [{ name: "", finding: refusalFinding(folder.path, listed) }]
      folder.uncheckedFiles = undefined
      return
    }
    const others: Array<string> = []
    for (const entry of found) {
      const { name } = entry
      if (isOrdinaryFile(entry)) continue
      const isNewFolder = entry.isDirectory() && !mayBeSecret(name) && !folder.children.has(name)
      if (isNewFolder && folder.depth < MAX_DEPTH) folder.addChild(name)
      else others.push(name)
    }
    folder.unchecked = this.#lookAtAll(folder, others, context)
    folder.uncheckedFiles = ahead.add(
      folder.realPath,
      found.filter(isOrdinaryFile).map(({ name }) => name),
    )
  }

  #check(folder: Folder, context: RefreshContext): void {
    const { unchecked: known, uncheckedFiles: files } = folder
    if (known === undefined) return
    folder.unchecked = folder.uncheckedFiles = undefined
    const entries = keepUnchanged(
      folder.entries,
      files ? known.concat(this.#lookAtAll(folder, files.names, context, files)) : known,
    )
    if (entries !== folder.entries) this.#onChange(folder.path, (folder.entries = entries))
  }

  #lookAtAll(folder: Folder, names: ReadonlyArray<string>, context: RefreshContext, ahead?: ListedFiles): Array<Entry> {
    return names
      .map((name, position) => ahead?.lookedAt(position) ?? this.#lookAt(folder, name, context))
      .filter((entry) => entry !== undefined)
  }

  /** Gives the name's entry, unless it is gone or a sub-folder. */
  #lookAt(folder: Folder, name: string, { view, startedAt }: RefreshContext): Entry | undefined {
    const { found, link } = view.inspect(folder.realPath, name)
    folder.holdsLinks ||= link !== undefined
    const isLink = link === "symbolic"
    const isFolder = typeof found !== "string" && found.stats.isDirectory()
    const mayLoop = isFolder && isLink && (folder.behindLink || isWithin(found.realPath, folder.realPath))
    if (isFolder && !mayLoop && folder.depth < MAX_DEPTH) {
      const child = folder.children.get(name) ?? folder.addChild(name)
      child.place(found, folder.behindLink || isLink)
      return undefined
    }
    this.#forget(folder, name)
    if (found === "missing") return undefined
    if (typeof found !== "string" && found.stats.isFile()) {
      return diskFile(folder.realPath, name, found.stats, startedAt, isLink ? found.realPath : undefined)
    }
    const entryPath = childPath(folder.path, name)
    if (isFolder) return { name, finding: layoutFinding("incomplete", entryPath) }
    return { name, finding: refusalFinding(entryPath, typeof found === "string" ? found : "not-a-file") }
  }

  /** Drops the sub-folder of this name, if there is one. */
  #forget(parent: Folder, name: string): void {
    const top = parent.children.get(name)
    if (top === undefined) return
    parent.children.delete(name)
    top.unwatchAll()
    for (const folder of top.subtree()) {
      folder.removed = true
      this.#onChange(folder.path, [])
    }
  }
}
