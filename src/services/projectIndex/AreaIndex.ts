import { concat } from "../../core/base/collections.ts"
import type { IndexFinding } from "../../core/project/items/findings.ts"
import type { Area } from "../../core/project/layout/areas.ts"
import { byPath, parseFolder } from "../../core/project/layout/itemFiles.ts"
import type { Entry } from "./entries.ts"
import { FolderTree } from "./FolderTree.ts"
import { contentsOf, disksOf, type Files, type ItemFolders } from "./itemFolders.ts"
import { ItemState } from "./ItemState.ts"
import { REFUSED } from "./reader.ts"

interface HeldFolders {
  folders: ItemFolders
  states: ReadonlyArray<ItemState>
}

const areSame = (before: Files, after: Files): boolean => {
  const [old, current] = [disksOf(before), disksOf(after)]
  return old.length === current.length && old.every((disk, position) => disk === current[position] && disk !== REFUSED)
}

/** A state for each item, which is the old one where its files are unchanged. */
const statesFor = (items: ReadonlyArray<Files>, old: ReadonlyArray<ItemState>): Array<ItemState> => {
  const known = old.length === 0 ? undefined : new Map(old.map((state) => [state.path, state]))
  return items.map((files) => {
    const state = known?.get(files.metadata.path)
    return state && areSame(state.files, files) ? state : new ItemState(files)
  })
}

/** The items of one area, kept in step with its files. */
export class AreaIndex {
  readonly area: Area
  readonly tree: FolderTree
  readonly #folders = new Map<string, HeldFolders>()
  readonly #touched = new Map<string, HeldFolders>()
  readonly #findings = new Map<string, ReadonlyArray<IndexFinding>>()
  #states: ReadonlyArray<ItemState> = []

  constructor(area: Area) {
    this.area = area
    this.tree = new FolderTree(area.path, this.#note.bind(this))
  }

  /** In the order of their paths. The array stays the same for as long as no file changes. */
  states(): ReadonlyArray<ItemState> {
    if (this.#touched.size === 0) return this.#states
    const outdated = new Set(concat(Array.from(this.#touched.values(), ({ states }) => states)))
    const current = Array.from(this.#touched, ([name, held]) => this.#renew(name, held))
    this.#touched.clear()
    return (this.#states = concat([this.#states.filter((state) => !outdated.has(state)), ...current]).sort(byPath))
  }

  /** As of the last call of `states`. */
  findings(): Array<IndexFinding> {
    return concat([...this.#findings.values()]).sort(byPath)
  }

  #note(path: string, entries: ReadonlyArray<Entry>): void {
    const parsed = parseFolder(this.area, path)
    const name = parsed?.owner?.folder ?? path
    const held = this.#folders.get(name) ?? { folders: [], states: [] }
    const folders = held.folders.filter((folder) => folder.path !== path)
    if (entries.length > 0) folders.push({ path, parsed, entries })
    held.folders = folders.sort(byPath)
    this.#folders.set(name, held)
    this.#touched.set(name, held)
  }

  #renew(name: string, held: HeldFolders): ReadonlyArray<ItemState> {
    const { items, findings } = contentsOf(held.folders)
    if (findings.length > 0) this.#findings.set(name, findings)
    else this.#findings.delete(name)
    if (held.folders.length === 0) this.#folders.delete(name)
    return (held.states = statesFor(items, held.states))
  }
}
