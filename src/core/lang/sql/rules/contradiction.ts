import { groupBy } from "../../../base/collections.ts"
import { quoted } from "../../../base/text/wording.ts"
import type { BoundSelect, Column, Relation } from "../binding/model.ts"
import { boundColumnOf, columnHandedOn, ownersIn, signaturesIn } from "../binding/origins.ts"
import { isRequired } from "../schema.ts"
import type { Expression, Quantified } from "../syntax/tree.ts"
import { branchesOf, columnsIn, conjunctsOf, findAll, joinsOf, subqueryOf } from "../syntax/walk.ts"
import type { TermCompiler } from "../terms/compile.ts"
import { commonTypeOf, isText, type SqlType } from "../types.ts"
import { COMPARE, keyOf } from "../values/operators.ts"
import type { Present } from "../values/value.ts"
import { comparisonsOf, compilerAt } from "./comparisons.ts"
import { excerpt, type SqlContext, type SqlReport, type SqlRule } from "./context.ts"

/** Conditions that exclude each other on both of these days do so whenever the query runs. */
const DAYS = [Date.UTC(1995, 2, 7, 3), Date.UTC(2095, 9, 27, 21)]
/** Each pair of conditions on one value is compared. */
const MAX_CONDITIONS = 50

/** What one condition demands of one value. */
interface Demand {
  readonly node: Expression
  readonly subject: Expression
  readonly operator: keyof typeof COMPARE | "is null" | "is not null"
  /** For `=` any of them, and for `<>` none. */
  readonly keys: ReadonlyArray<Present>
}

const hasOnlyColumns = (node: Expression): boolean =>
  columnsIn(node).length > 0 && findAll(node, (part): part is Expression => subqueryOf(part) !== undefined).length === 0

const demandsOf = (compiler: TermCompiler, node: Expression): Array<Demand> => {
  if (node.kind === "isNull")
    return [{ node, subject: node.operand, operator: node.negated ? "is not null" : "is null", keys: [] }]
  if (node.kind === "like") return [{ node, subject: node.operand, operator: "is not null", keys: [] }]
  const keyFor = (subject: Expression, other: Expression): Present | undefined => {
    const [own, given] = [compiler.termOf(subject), compiler.termOf(other)]
    const common: SqlType = commonTypeOf([own.type, given.type])
    const term = compiler.comparable(given, common, other)
    if (term.kind !== "constant" || term.value === null || (isText(own.type) && !isText(common))) return undefined
    return keyOf(term.value, term.type)
  }
  const demands = comparisonsOf(node).map(({ subject, operator, other }): Demand => {
    const key = keyFor(subject, other)
    return key === undefined
      ? { node, subject, operator: "is not null", keys: [] }
      : { node, subject, operator, keys: [key] }
  })
  if (node.kind !== "in" || demands[0] === undefined) return demands
  const keys = demands.flatMap((demand) => demand.keys)
  return [keys.length === demands.length ? { ...demands[0], keys } : { ...demands[0], operator: "is not null" }]
}

const excludes = (a: Demand, b: Demand, isOrdered: boolean): boolean => {
  if (a.operator === "is null") return b.operator !== "is null"
  const [key, otherKey] = [a.keys[0], b.keys[0]]
  if (key === undefined || otherKey === undefined || typeof key !== typeof otherKey) return false
  if (a.operator === "=" && (b.operator === "=" || b.operator === "<>")) {
    const others = new Set(b.keys)
    return a.keys.every((own) => others.has(own) === (b.operator === "<>"))
  }
  const { operator } = b
  if (!isOrdered || operator === "is null" || operator === "is not null") return false
  if (a.operator === "=") return a.keys.every((own) => !COMPARE[operator](own, otherKey))
  const isBelow = operator === "<" || operator === "<="
  if (a.operator !== ">" && a.operator !== ">=") return false
  return isBelow && (key > otherKey || (key === otherKey && (a.operator === ">" || operator === "<")))
}

/** The first two of some conditions that no row can both meet. They are one, for a BETWEEN with its ends swapped. */
const findClash = (
  context: SqlContext,
  compiler: TermCompiler,
  conditions: ReadonlyArray<Expression>,
): readonly [Expression, Expression] | undefined => {
  const demands = conditions
    .flatMap((node) => demandsOf(compiler, node))
    .filter(({ subject }) => subject.kind !== "literal" && hasOnlyColumns(subject))
  for (const group of groupBy(demands, ({ subject }) => signaturesIn(context.binding)(subject)).values()) {
    const some = group.slice(0, MAX_CONDITIONS)
    for (const a of some) {
      // Text of unknown type may be a date or a number, which are ordered otherwise.
      const isOrdered = context.typeOf(a.subject).name !== "unknown" || typeof a.keys[0] === "number"
      const b = some.find((other) => other !== a && excludes(a, other, isOrdered) && qualifiersAgree(a, other))
      if (b) return a.node.start <= b.node.start ? [a.node, b.node] : [b.node, a.node]
    }
  }
  return undefined
}

/** Columns of unknown tables have the same signature if they have the same name. */
const qualifiersAgree = (a: Demand, b: Demand): boolean => {
  const qualifiers = ({ subject }: Demand): string =>
    columnsIn(subject)
      .map(({ qualifier }) => qualifier.at(-1)?.value.toLowerCase())
      .join()
  return qualifiers(a) === qualifiers(b)
}

function* clashes(context: SqlContext): Generator<SqlReport> {
  const compilers = DAYS.map((now) => compilerAt(context, now))
  const { binding, nodes } = context
  const groups = nodes.flatMap(({ node }) =>
    node.kind === "and" || node.kind === "between" ? [conjunctsOf(node)] : [],
  )
  for (const { where, from } of binding.selects.keys()) {
    const joined = joinsOf(from).flatMap(({ type, on }) => (type === "inner" ? conjunctsOf(on) : []))
    const hasOuterJoin = joinsOf(from).some(({ type }) => type === "right" || type === "full")
    if (joined.length > 0 && where && !hasOuterJoin) groups.push([...joined, ...conjunctsOf(where)])
  }
  const reported = new Set<Expression>()
  for (const conditions of groups) {
    const [first, ...others] = compilers
    const clash = first && findClash(context, first, conditions)
    if (!clash || reported.has(clash[1]) || !others.every((compiler) => findClash(context, compiler, clash))) continue
    const [a, b] = clash
    reported.add(b)
    yield a === b
      ? { message: `${excerpt(context, a)} is never true.`, fix: "BETWEEN takes the lower end first.", span: a }
      : { message: `No row can meet both ${excerpt(context, a)} and ${excerpt(context, b)}.`, span: b }
  }
}

const isRequiredField = (column: Column | undefined): boolean =>
  column?.origin.kind === "field" && isRequired(column.origin.field)

/** `LEFT JOIN b … WHERE b.key IS NULL` keeps the rows without a match, and no test of another column of b passes them. */
function* testsOfUnmatched(context: SqlContext, { select, optional }: BoundSelect): Generator<SqlReport> {
  const { binding } = context
  const filters = conjunctsOf(select.where)
  const joinKeys = new Set(
    joinsOf(select.from)
      .flatMap(({ on }) => conjunctsOf(on))
      .flatMap(comparisonsOf)
      .map(({ subject }) => signaturesIn(binding)(subject)),
  )
  const judged = new Set<Relation>()
  for (const unmatched of filters) {
    if (unmatched.kind !== "isNull" || unmatched.negated) continue
    const { relation, column } = boundColumnOf(binding, unmatched.operand) ?? {}
    if (relation === undefined || !optional.has(relation) || judged.has(relation)) continue
    if (!isRequiredField(column) && !joinKeys.has(signaturesIn(binding)(unmatched.operand))) continue
    judged.add(relation)
    const isOtherColumn = (node: Expression): boolean => {
      const bound = boundColumnOf(binding, node)
      return bound?.relation === relation && bound.column !== column
    }
    const test = filters.find((node) =>
      node.kind === "like"
        ? isOtherColumn(node.operand)
        : comparisonsOf(node).some(({ subject }) => isOtherColumn(subject)),
    )
    const fix = "Move the test to the ON of that join."
    if (test)
      yield {
        message: `No row can meet both ${excerpt(context, unmatched)} and ${excerpt(context, test)}.`,
        fix,
        span: test,
      }
  }
}

/** A name that a subquery's tables lack is silently taken from the query around it. */
const outerColumnFault = ({ binding }: SqlContext, { query }: Quantified): SqlReport | undefined => {
  const [output] = binding.outputs.get(query) ?? []
  const bound = output?.kind === "column" ? columnHandedOn(binding, output) : undefined
  const own = branchesOf(query).flatMap((select) => binding.selects.get(select)?.relations ?? [])
  if (bound === undefined || own.includes(bound.relation)) return undefined
  const message = `The subquery's own tables have no ${quoted(bound.column.name)}, so it gives that of the outer row back.`
  return { message, fix: "Select a field of the subquery's table.", span: output?.span }
}

const pointlessTest = (context: SqlContext, node: Expression, isWholeCondition: boolean): SqlReport | undefined => {
  const { binding } = context
  const textOf = (part: Expression): string => excerpt(context, part).toLowerCase()
  const isOfColumns = node.kind === "comparison" && node.left.kind === "column" && node.right.kind === "column"
  if (isOfColumns && textOf(node.left) === textOf(node.right)) {
    return {
      message: `${excerpt(context, node)} compares a column with itself.`,
      fix: "One side should name another table.",
      span: node,
    }
  }
  if (node.kind === "quantified") return outerColumnFault(context, node)
  if (node.kind === "or") {
    const unequal = node.operands.flatMap((part) =>
      part.kind === "comparison" && part.operator === "<>" && part.right.kind === "literal" ? [part] : [],
    )
    const sameSubject = [...groupBy(unequal, ({ left }) => textOf(left)).values()].find(
      (parts) => new Set(parts.map(({ right }) => textOf(right))).size > 1,
    )
    const fix = "Join them with AND, or use NOT IN."
    return (
      sameSubject && {
        message: `${excerpt(context, node)} is true for every value, so it leaves nothing out.`,
        fix,
        span: node,
      }
    )
  }
  const bound =
    node.kind === "isNull" && !node.negated && isWholeCondition ? boundColumnOf(binding, node.operand) : undefined
  if (bound === undefined || !isRequiredField(bound.column)) return undefined
  if (ownersIn(binding).get(bound.relation)?.optional.has(bound.relation)) return undefined
  const fix = "To find rows without a match, use LEFT JOIN or NOT EXISTS."
  return {
    message: `${quoted(bound.column.name)} is required, so it is never NULL here and no row is left.`,
    fix,
    span: node,
  }
}

export const sqlContradiction: SqlRule = {
  id: "sql-contradiction",
  severity: "warning",
  finds:
    "Conditions exclude each other, so no row meets them; or a condition is true for every row, as in `a <> 1 OR a <> 2`.",
  fix: "One of them is wrong, or they should be joined by OR or written with IN.",
  *check(context) {
    yield* clashes(context)
    for (const bound of context.binding.selects.values()) yield* testsOfUnmatched(context, bound)
    const filters = new Set([...context.binding.selects.keys()].flatMap(({ where }) => conjunctsOf(where)))
    for (const { node } of context.nodes) {
      const fault = pointlessTest(context, node, filters.has(node))
      if (fault) yield fault
    }
  },
}
