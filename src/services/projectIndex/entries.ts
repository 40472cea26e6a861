import { type DiskFile, isUnchanged } from "../../core/project/diskFile.ts"
import type { IndexFinding } from "../../core/project/items/findings.ts"

/** A name in a folder that cannot be indexed, and why. */
interface Refusal {
  readonly name: string
  readonly finding: IndexFinding
}

/** A name in a folder, other than a sub-folder's. It stays the same object for as long as it is unchanged. */
export type Entry = DiskFile | Refusal

export const isRefusal = (entry: Entry): entry is Refusal => "finding" in entry

const isSame = (before: Entry, after: Entry): boolean =>
  before.name === after.name &&
  (isRefusal(before)
    ? isRefusal(after) && before.finding.code === after.finding.code
    : !isRefusal(after) && isUnchanged(before, after))

const inOrder = (a: Entry, b: Entry): number => (a.name < b.name ? -1 : 1)

/** The `found` entries, sorted by name. An unchanged one keeps its object, and if all are, `before` itself is returned. */
export const keepUnchanged = (before: ReadonlyArray<Entry>, found: ReadonlyArray<Entry>): ReadonlyArray<Entry> => {
  if (found.length === before.length && found.every((entry, at) => isSame(before[at] as Entry, entry))) return before
  // Most systems list a folder in this order, and sorting many short lists is slow.
  const isSorted = found.every((entry, at) => at === 0 || inOrder(found[at - 1] as Entry, entry) < 0)
  const after = isSorted ? found : found.toSorted(inOrder)
  if (before.length === 0) return after.length === 0 ? before : after
  const byName = new Map(before.map((entry) => [entry.name, entry]))
  const entries = after.map((entry) => {
    const old = byName.get(entry.name)
    return old && isSame(old, entry) ? old : entry
  })
  return entries.length === before.length && entries.every((entry, at) => entry === before[at]) ? before : entries
}
