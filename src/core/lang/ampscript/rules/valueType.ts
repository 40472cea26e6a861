import { spanOf } from "../../../base/diagnostic.ts"
import type { Report } from "../../../base/rule.ts"
import { findFunction, parameterAt, type ValueType } from "../catalog.ts"
import type { Expression } from "../syntax.ts"
import { allExpressions } from "../walk.ts"
import type { AmpscriptRule, RuleContext } from "./context.ts"

type Shape = "a rowset" | "a row" | "a single value"
type ShapeOf = (expression: Expression) => Shape | undefined

/** These take or pass on a value of any shape. */
const TAKES_ANY = new Set(["Empty", "IsNull", "IsNullDefault", "IIf", "SetObjectProperty", "AddObjectArrayItem"])
/** An API's rows hold rowsets and objects as fields. */
const RETURNS_ANY = new Set(["IIf", "IsNullDefault", "Field", "v"])

const shapeOfType = (type: ValueType): Shape | undefined => {
  if (type === "rowset") return "a rowset"
  if (type === "row") return "a row"
  return type === "object" || type === "output" ? undefined : "a single value"
}

const shapeOfSource = (expression: Expression): Shape | undefined => {
  const { kind } = expression
  if (kind !== "call")
    return kind === "string" || kind === "number" || kind === "attribute" ? "a single value" : undefined
  const known = findFunction(expression.name)
  return known === undefined || RETURNS_ANY.has(known.name) ? undefined : shapeOfType(known.returns)
}

/** A variable has a shape only if it is set once, or every SET gives it the same. */
const shapeFinder = ({ content, flow }: RuleContext): ShapeOf => {
  const shapes = new Map<string, Shape | undefined>()
  for (const [name, values] of content.assignments) {
    const all = new Set(values.map((value) => shapeOfSource(flow.source(value)?.expression ?? value)))
    shapes.set(name, all.size === 1 ? [...all][0] : undefined)
  }
  return (expression) => (expression.kind === "variable" ? shapes.get(expression.name) : shapeOfSource(expression))
}

const HOW_TO_GET: Readonly<Record<string, string>> = {
  "a row from a rowset": "Take one row with Row(rowset, 1).",
  "a single value from a rowset": "Count its rows with RowCount, or read a value with Field(Row(rowset, 1), name).",
  "a single value from a row": "Read one of its values with Field(row, name).",
  "a rowset from a row": "Pass the rowset that the row came from.",
}

const rowsetsAsNumbers = (values: ReadonlyArray<Expression>, shapeOf: ShapeOf): Array<Report> =>
  values
    .filter((value) => shapeOf(value) === "a rowset")
    .map((value) => ({
      span: spanOf(value),
      severity: "warning",
      message: "A rowset is used as a number.",
      fix: "Count its rows with RowCount.",
    }))

const conditionFaults = (part: Expression, shapeOf: ShapeOf): Array<Report> => {
  if (part.kind === "comparison") {
    const { left, right } = part
    return left.kind === "number" || right.kind === "number" ? rowsetsAsNumbers([left, right], shapeOf) : []
  }
  if (part.kind !== "and" && part.kind !== "or") return []
  return part.operands
    .filter(({ kind }) => kind === "string")
    .map((text) => ({
      span: spanOf(text),
      severity: "warning",
      message: "A text alone is no condition.",
      fix: 'Compare on both sides, as in @a == "x" OR @a == "y".',
    }))
}

export const valueType: AmpscriptRule = {
  id: "ampscript-value-type",
  severity: "error",
  finds: "A rowset, a row and a single value are mixed up, or a condition is a bare literal.",
  fix: "Lookup gives a single value. Use LookupRows for a rowset, Row for one of its rows and Field for a value of that.",
  *check(context) {
    const { calls, statements, surroundings } = context
    const shapeOf = shapeFinder(context)
    const isAlone = surroundings.isComplete && surroundings.blocks.length === 0 && context.content.scripts.length === 0
    for (const { call, known } of calls) {
      if (TAKES_ANY.has(known.name)) continue
      let position = 0
      for (const argument of call.args) {
        const parameter = parameterAt(known, position++)
        const wanted = parameter && shapeOfType(parameter.type)
        const given = shapeOf(argument)
        if (wanted === undefined || given === undefined || wanted === given) continue
        const isCertain =
          wanted !== "a single value" && (isAlone || argument.kind !== "variable" || given !== "a single value")
        yield {
          span: { start: argument.start, end: argument.end },
          severity: isCertain ? "error" : "warning",
          message: `${known.name} needs ${wanted} here, and gets ${given}.`,
          fix: HOW_TO_GET[`${wanted} from ${given}`],
        }
      }
    }
    for (const statement of statements) {
      if (statement.kind === "for") yield* rowsetsAsNumbers([statement.from, statement.to], shapeOf)
      if (statement.kind !== "if") continue
      for (const { condition } of statement.branches) {
        for (const part of condition ? allExpressions(condition) : []) yield* conditionFaults(part, shapeOf)
      }
    }
  },
}
