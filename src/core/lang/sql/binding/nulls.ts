// Why a value can be NULL. It speaks only on evidence: a field that is not required, an outer join, a NULL in the text.
import { memoize, memoizeBriefly } from "../../../base/collections.ts"
import { quoted } from "../../../base/text/wording.ts"
import { findFunction, isAggregate } from "../functions.ts"
import type { Call, Case, Expression } from "../syntax/tree.ts"
import { branchesOf, columnsIn, conjunctsOf, findAll, isNullLiteral, joinsOf, operandsOf } from "../syntax/walk.ts"
import type { Binding, BoundColumn, BoundSelect, Column } from "./model.ts"
import { boundColumnOf, columnSignature, isGrouped, ownersIn, signaturesIn } from "./origins.ts"

/** The columns that a condition tests in a way that NULL is unlikely to pass. */
const testedColumns = (condition: Expression, binding: Binding): Array<BoundColumn> => {
  if (condition.kind === "isNull" && !condition.negated) return []
  if (condition.kind === "and") return condition.operands.flatMap((operand) => testedColumns(operand, binding))
  if (condition.kind !== "or") return columnsIn(condition).flatMap((node) => boundColumnOf(binding, node) ?? [])
  return condition.operands
    .map((operand) => testedColumns(operand, binding))
    .reduce((common, tested) => common.filter(({ column }) => tested.some((other) => other.column === column)))
}

const NEVER_NULL = /^(CONCAT|CONCAT_WS|COUNT|COUNT_BIG|ISNUMERIC|ISDATE|CHECKSUM|GREATEST|LEAST|CHOOSE)$/

const OPTIONAL = "is optional in its source"

/** Most fields are optional, also those that are always filled. */
export const isOnlyOptional = (reason: string): boolean => reason.endsWith(OPTIONAL)

/** Gives, for a column of a result, a clause that says why it can be NULL. */
export const nullReasonsIn = memoizeBriefly((binding: Binding): ((column: Column) => string | undefined) => {
  const signatureOf = signaturesIn(binding)

  const filtered = memoize(({ select }: BoundSelect) => {
    const innerJoins = joinsOf(select.from).filter(({ type }) => type === "inner")
    const conditions = [select.where, select.having, ...innerJoins.map(({ on }) => on)].flatMap(conjunctsOf)
    const tested = conditions.flatMap((condition) => testedColumns(condition, binding))
    return {
      columns: new Set(tested.map(({ relation, column }) => columnSignature(relation, column.name))),
      relations: new Set(tested.map(({ relation }) => relation)),
    }
  })

  const isFiltered = (bound: BoundColumn | undefined): boolean => {
    const owner = bound && ownersIn(binding).get(bound.relation)
    return owner ? filtered(owner).columns.has(columnSignature(bound.relation, bound.column.name)) : false
  }

  const ofBound = ({ relation, column }: BoundColumn): string | undefined => {
    const owner = ownersIn(binding).get(relation)
    if (owner === undefined || isFiltered({ relation, column })) return undefined
    const isUnmatched = owner.optional.has(relation) && !filtered(owner).relations.has(relation)
    return isUnmatched ? `the outer join may find no row in ${quoted(relation.label)}` : ofColumn(column)
  }

  /** A result is taken as safe if a WHEN looks at its relation. */
  const ofChoice = (tests: ReadonlyArray<Expression>, results: ReadonlyArray<Expression>): string | undefined => {
    const relationOf = (node: Expression): unknown => boundColumnOf(binding, node)?.relation ?? signatureOf(node)
    const tested = new Set(tests.flatMap(columnsIn).map(relationOf))
    return ofAny(results.filter((result) => !columnsIn(result).some((node) => tested.has(relationOf(node)))))
  }

  /** The branches may cover all rows if the query filters by what they test, or if one of them even takes NULL. */
  const mayCoverAll = (test: Expression): boolean =>
    findAll(test, (node): node is Expression => node.kind === "isNull" && !node.negated).length > 0 ||
    columnsIn(test).some((node) => isFiltered(boundColumnOf(binding, node)))

  const ofCase = ({ operand, branches, otherwise }: Case): string | undefined => {
    const tests = [operand ?? [], branches.map(({ when }) => when)].flat()
    if (otherwise === undefined && !(branches.length > 1 && tests.some(mayCoverAll))) return "its CASE has no ELSE"
    return ofChoice(tests, [...branches.map(({ result }) => result), otherwise ?? []].flat())
  }

  const ofCall = (call: Call): string | undefined => {
    const { name = "", kind } = findFunction(call) ?? {}
    if (name === "" || NEVER_NULL.test(name) || kind === "window") return undefined
    if (name === "NULLIF") return "NULLIF can give NULL"
    if (name === "IIF") return ofChoice(call.args.slice(0, 1), call.args.slice(1))
    if (name !== "ISNULL" && name !== "COALESCE") return ofAny(isAggregate(call) ? call.args.slice(0, 1) : call.args)
    // Of several columns, as after a FULL JOIN, one is commonly filled.
    return call.args.every(isNullLiteral) ? "it is NULL" : undefined
  }

  const ofAny = (nodes: ReadonlyArray<Expression>): string | undefined => nodes.map(ofExpression).find(Boolean)

  const ofExpression = (node: Expression): string | undefined => {
    if (isNullLiteral(node)) return "the query gives NULL"
    if (node.kind === "case") return ofCase(node)
    if (node.kind === "subquery") {
      const isCount = branchesOf(node.query).every(
        (select) => select.from === undefined || (isGrouped(select) && select.groupBy.length === 0),
      )
      return isCount || node.query.format ? undefined : "its subquery may find no row"
    }
    if (node.kind === "call") return ofCall(node)
    const bound = boundColumnOf(binding, node)
    return bound ? ofBound(bound) : ofAny(operandsOf(node))
  }

  const ofColumn: (column: Column) => string | undefined = memoize(({ origin }: Column) => {
    switch (origin.kind) {
      case "field":
        return origin.field.required === false && !origin.field.primaryKey
          ? `${quoted(origin.field.name)} ${OPTIONAL}`
          : undefined
      case "expression":
        return ofExpression(origin.expression)
      case "passed":
        return ofBound(origin)
      case "merged":
        return origin.columns.map(ofColumn).find(Boolean)
      case "opaque":
        return undefined
    }
  })
  return ofColumn
})
