import { findFunction, parameterAt } from "../functions.ts"
import type { Expression } from "../syntax/tree.ts"
import { isCondition, operandsOf } from "../syntax/walk.ts"
import { excerpt, type SqlContext, type SqlReport, type SqlRule } from "./context.ts"

/** The operands that must be conditions. All others must be values. */
const conditionsIn = (node: Expression): ReadonlyArray<Expression> => {
  if (node.kind === "and" || node.kind === "or" || node.kind === "not") return operandsOf(node)
  if (node.kind === "case") return node.operand ? [] : node.branches.map(({ when }) => when)
  const entry = node.kind === "call" ? findFunction(node) : undefined
  return entry && parameterAt(entry, 0) === "condition" ? operandsOf(node).slice(0, 1) : []
}

const findMisplaced = (
  context: SqlContext,
  node: Expression,
  mustBeCondition: boolean,
  found: Array<SqlReport>,
): void => {
  // An unknown function is reported by its own rule, and may take or give anything.
  if (node.kind === "call" && findFunction(node) === undefined) return
  if (mustBeCondition && !isCondition(node)) {
    const fix = "Compare it with something. A Boolean field is tested with = 1."
    found.push({ message: `${excerpt(context, node)} is a value, and a condition is needed here.`, span: node, fix })
  } else if (!mustBeCondition && isCondition(node)) {
    const fix = "Write CASE WHEN … THEN 1 ELSE 0 END."
    found.push({ message: `${excerpt(context, node)} is a condition, and a value is needed here.`, span: node, fix })
  }
  const operands = operandsOf(node)
  if (operands.length === 0) return
  const conditions = new Set(conditionsIn(node))
  for (const operand of operands) findMisplaced(context, operand, conditions.has(operand), found)
}

export const sqlSyntax: SqlRule = {
  id: "sql-syntax",
  severity: "error",
  finds: "A query is not valid T-SQL.",
  fix: "Correct the SQL at this place.",
  *check(context) {
    // The errors after the first are mostly its consequences.
    const [error] = context.script.errors
    if (error) {
      yield { ...error, message: `The SQL does not parse. ${error.message}` }
      return
    }
    const found: Array<SqlReport> = []
    for (const { expression, clause } of context.binding.roots) {
      findMisplaced(context, expression, clause === "WHERE" || clause === "ON" || clause === "HAVING", found)
    }
    yield* found
  },
}
