import { quoted } from "../../../base/text/wording.ts"
import { fieldOfExpression } from "../binding/origins.ts"
import { findFunction, functionName, parameterAt } from "../functions.ts"
import type { ArithmeticOperator, Call, Expression } from "../syntax/tree.ts"
import { columnsIn, isNullLiteral } from "../syntax/walk.ts"
import {
  arithmeticType,
  familyOf,
  isDate,
  isDayCount,
  isNumber,
  isText,
  type SqlType,
  typeOfField,
  typesClash,
} from "../types.ts"
import { cannotCast } from "../values/convert.ts"
import { comparisonsOf } from "./comparisons.ts"
import type { SqlContext, SqlReport, SqlRule } from "./context.ts"

type Fault = Pick<SqlReport, "message" | "fix">

const operatorFault = (operator: ArithmeticOperator, a: SqlType, b: SqlType): Fault | undefined => {
  const type = arithmeticType(operator, a, b)
  if (type.name === "unknown" || type.name === "null" || type.name === "binary") return undefined
  const message = `The operator ${operator} does not work on ${a.name} and ${b.name}.`
  if (isDate(type)) {
    const isValid =
      isDayCount(type) && "+-".includes(operator) && ![a, b].some((side) => isDate(side) && !isDayCount(side))
    return isValid ? undefined : { message, fix: "Use DATEADD or DATEDIFF, or CONCAT to join text." }
  }
  if (isText(type))
    return operator === "+" ? undefined : { message, fix: "Convert the text with CAST. Text is joined with +." }
  if ("&|^".includes(operator)) return familyOf(type) === "integer" ? undefined : { message }
  return type.name === "bit" || !isNumber(type) || (type.name === "float" && operator === "%") ? { message } : undefined
}

const callFault = ({ typeOf }: SqlContext, call: Call): Fault | undefined => {
  const name = functionName(call)
  const entry = findFunction(call)
  const refused = call.args.map(typeOf).find((type, position) => {
    if (name === "SUM" || name === "AVG") return type.name === "bit" || isText(type) || isDate(type)
    if (name === "MIN" || name === "MAX") return type.name === "bit"
    if (position === 0 && name === "FORMAT") return isText(type) || type.name === "bit"
    if (position === 0 && name === "SUBSTRING") return isNumber(type) || isDate(type)
    return isDate(type) && entry !== undefined && /^(int|number|float)$/.test(parameterAt(entry, position) ?? "")
  })
  return refused && { message: `${name} cannot take a value of type ${refused.name} there.` }
}

const clashAmong = (types: ReadonlyArray<SqlType>): Fault | undefined => {
  if (types.every(({ name }) => name === types[0]?.name)) return undefined
  const distinct = [...new Map(types.map((type) => [type.name, type])).values()]
  const pairs = distinct.flatMap((a) => distinct.filter((b) => typesClash(a, b)).map((b) => `${a.name} and ${b.name}`))
  return pairs[0] === undefined ? undefined : { message: `The types ${pairs[0]} do not go together.` }
}

const faultOf = (context: SqlContext, node: Expression): Fault | undefined => {
  const { typeOf } = context
  if (node.kind === "call") return callFault(context, node)
  if (node.kind === "cast" && cannotCast(typeOf(node.operand), typeOf(node))) {
    return {
      message: `T-SQL cannot convert ${typeOf(node.operand).name} to ${typeOf(node).name}.`,
      fix: "Go by way of datetime or text.",
    }
  }
  if (node.kind === "atTimeZone" && (isText(typeOf(node.operand)) || typeOf(node.operand).name === "date")) {
    return {
      message: `AT TIME ZONE cannot take a value of type ${typeOf(node.operand).name}.`,
      fix: "Cast it to datetime.",
    }
  }
  if (node.kind === "case") {
    const results = [...node.branches.map(({ result }) => result), node.otherwise ?? []].flat()
    return results.every(isNullLiteral)
      ? { message: "Every result of this CASE is NULL." }
      : clashAmong(results.map(typeOf))
  }
  if (node.kind !== "arithmetic") {
    return comparisonsOf(node)
      .map(({ subject, other }) => clashAmong([typeOf(subject), typeOf(other)]))
      .find(Boolean)
  }
  let type = typeOf(node.first)
  for (const { operator, operand } of node.rest) {
    const fault = operatorFault(operator, type, typeOf(operand))
    if (fault) return fault
    type = arithmeticType(operator, type, typeOf(operand))
  }
  return undefined
}

export const sqlTypeClash: SqlRule = {
  id: "sql-type-clash",
  severity: "error",
  finds:
    "An operator, a function or a field of the target gets a type that T-SQL refuses for it, as in the SUM of text.",
  fix: "Convert the value with CAST or CONVERT.",
  *check(context) {
    for (const { node } of context.nodes) {
      const fault = faultOf(context, node)
      if (fault === undefined) continue
      const tables = columnsIn(node).map((column) => fieldOfExpression(context.binding, column)?.use.table)
      // The sources on the types of data view columns disagree here and there.
      yield {
        ...fault,
        span: node,
        restsOn: tables,
        severity: tables.some((table) => table?.isDataView && table.hasUnlistedFields) ? "warning" : "error",
      }
    }
    for (const { column, field } of context.writes) {
      const [from, to] = [context.typeOfColumn(column), typeOfField(field)]
      if (!isDate(from) || !isNumber(to) || to.name === "bit") continue
      yield {
        message: `A date cannot fill the ${field.type} field ${quoted(field.name)}.`,
        span: column.span,
        restsOn: [context.target],
      }
    }
  },
}
