// Finds a column's name among the relations that a SELECT can see.
import { groupBy, memoizeBriefly } from "../../../base/collections.ts"
import { foldName, mayBeHiddenField } from "../../table.ts"
import type { Name } from "../syntax/tree.ts"
import {
  type BoundColumn,
  type Column,
  isColumn,
  isUnknown,
  type Output,
  type Relation,
  type Resolution,
} from "./model.ts"

/** The relations of each enclosing SELECT, innermost first. */
export type Levels = ReadonlyArray<ReadonlyArray<Relation>>

const indexOutputs = memoizeBriefly((outputs: ReadonlyArray<Output>) => ({
  byName: groupBy(outputs.filter(isColumn), ({ name }) => name && foldName(name)),
  hasUnknown: outputs.some(isUnknown),
}))

export const columnsNamed = (outputs: ReadonlyArray<Output>, name: string): ReadonlyArray<Column> =>
  indexOutputs(outputs).byName.get(foldName(name)) ?? []

const foldedLabel = memoizeBriefly((relation: Relation) => foldName(relation.label))

/** The nearest relations that an alias or a table's name stands for. */
export const relationsLabelled = (levels: Levels, qualifier: Name): ReadonlyArray<Relation> => {
  const label = foldName(qualifier.value)
  for (const relations of levels) {
    const matches = relations.filter((relation) => foldedLabel(relation) === label)
    if (matches.length > 0) return matches
  }
  return []
}

/** The nearest level that has the column wins. A table with unknown fields on the way may have it first. */
export const resolveColumn = (levels: Levels, name: string): Resolution => {
  const folded = foldName(name)
  const open: Array<Relation> = []
  for (const relations of levels) {
    const candidates: Array<BoundColumn> = []
    for (const relation of relations) {
      const column = indexOutputs(relation.outputs).byName.get(folded)?.[0]
      if (column) candidates.push({ relation, column })
    }
    const found = candidates[0]
    if (found && open.length > 0) return { kind: "open", relations: open, otherwise: found }
    if (found) return candidates.length > 1 ? { kind: "ambiguous", candidates } : { kind: "column", ...found }
    for (const relation of relations) {
      const mayHideIt = mayBeHiddenField(name) && relation.use !== undefined && !relation.use.table?.isDataView
      if (mayHideIt || indexOutputs(relation.outputs).hasUnknown) open.push(relation)
    }
  }
  return open.length > 0
    ? { kind: "open", relations: open, otherwise: undefined }
    : { kind: "missing", relations: levels.flat() }
}
