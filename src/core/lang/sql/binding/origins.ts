// Follows columns back to the fields of tables, and tells when two expressions are the same.
import { memoize, memoizeBriefly } from "../../../base/collections.ts"
import { foldName, type TableField } from "../../table.ts"
import { findDatePart, functionName, isAggregate } from "../functions.ts"
import type { Call, Expression, Select } from "../syntax/tree.ts"
import { findAll, operandsOf } from "../syntax/walk.ts"
import type { Binding, BoundColumn, BoundSelect, Column, Relation, TableUse } from "./model.ts"

export interface SourceField {
  readonly use: TableUse
  readonly field: TableField
}

export const boundColumnOf = (binding: Binding, node: Expression): BoundColumn | undefined => {
  const resolution = node.kind === "column" ? binding.columns.get(node) : undefined
  return resolution?.kind === "column" ? resolution : undefined
}

/** The column of a table or subquery that a result column hands on unchanged. */
export const columnHandedOn = (binding: Binding, { origin }: Column): BoundColumn | undefined => {
  if (origin.kind === "passed") return origin
  return origin.kind === "expression" ? boundColumnOf(binding, origin.expression) : undefined
}

/** The field whose values a column has, through every subquery and alias. Of a union, that of its first SELECT. */
export const fieldBehind = (binding: Binding, bound: BoundColumn | undefined): SourceField | undefined => {
  if (bound === undefined) return undefined
  const { relation, column } = bound
  const { origin } = column
  if (origin.kind === "field") return relation.use && { use: relation.use, field: origin.field }
  const first = origin.kind === "merged" ? origin.columns[0] : column
  return (
    first &&
    fieldBehind(binding, first.origin.kind === "merged" ? { relation, column: first } : columnHandedOn(binding, first))
  )
}

export const fieldOfExpression = (binding: Binding, node: Expression): SourceField | undefined =>
  fieldBehind(binding, boundColumnOf(binding, node))

/** The SELECT in whose FROM clause each relation stands. */
export const ownersIn = memoizeBriefly(
  ({ selects }: Binding): ReadonlyMap<Relation, BoundSelect> =>
    new Map([...selects.values()].flatMap((bound) => bound.relations.map((relation) => [relation, bound] as const))),
)

const aggregatesIn = (root: Expression): Array<Call> =>
  findAll(root, (node): node is Call => node.kind === "call" && isAggregate(node))

const selectedExpressions = (select: Select): Array<Expression> =>
  select.items.flatMap((item) => (item.kind === "selected" ? item.expression : []))

/** It gives one row for each group, or a single one for all rows. */
export const isGrouped = (select: Select): boolean =>
  select.groupBy.length > 0 ||
  select.having !== undefined ||
  selectedExpressions(select).some((expression) => aggregatesIn(expression).length > 0)

export const columnSignature = (relation: Relation | undefined, name: string = ""): string =>
  `${relation?.source.start ?? ""}.${foldName(name)}`

const detailOf = (binding: Binding, node: Expression): unknown => {
  switch (node.kind) {
    case "literal":
      return [node.type === "number", node.value.toLowerCase()]
    case "arithmetic":
      return node.rest.map(({ operator }) => operator)
    case "call": {
      // `YEAR(x)` is `DATEPART(yy, x)`.
      const name = functionName(node)
      const part = findDatePart(node.datePart?.value ?? name)
      return [part && !node.datePart ? "DATEPART" : name, part, node.distinct, node.over?.partitionBy.length]
    }
    case "cast":
      return [node.form.startsWith("TRY"), node.type.name, node.type.sizes]
    case "collate":
      return node.collation.value.toLowerCase()
    default:
      if ("query" in node) return binding.outputs.get(node.query)?.length
      return ["operator" in node && node.operator, "negated" in node && node.negated]
  }
}

/** Gives equal text for expressions that differ only in how they are written. Subqueries are not told apart. */
export const signaturesIn = memoizeBriefly((binding: Binding) => {
  const signatureOf: (node: Expression) => string = memoize((node: Expression) => {
    if (node.kind !== "column") {
      return `${node.kind}${JSON.stringify(detailOf(binding, node))}(${operandsOf(node).map(signatureOf).join()})`
    }
    return columnSignature(boundColumnOf(binding, node)?.relation, node.name.value)
  })
  return signatureOf
})
