// What a SQL rule knows, and what it reports.
import type { Severity, Span, TextEdit } from "../../../base/diagnostic.ts"
import type { Report, Rule } from "../../../base/rule.ts"
import { clip } from "../../../base/text/clip.ts"
import type { TableField } from "../../table.ts"
import type { Analysis } from "../analyze.ts"
import type { Column, Root } from "../binding/model.ts"
import { columnsNamed } from "../binding/scope.ts"
import { functionName } from "../functions.ts"
import type { DataAction, SqlTable } from "../schema.ts"
import type { Expression } from "../syntax/tree.ts"
import { visit } from "../syntax/walk.ts"
import { TermCompiler } from "../terms/compile.ts"
import type { Value } from "../values/value.ts"

export interface Destination {
  readonly target?: SqlTable | undefined
  readonly action?: DataAction | undefined
}

/** A column of the result with the field of the target that it fills. */
export interface Write {
  readonly column: Column
  readonly field: TableField
}

export interface SqlContext extends Analysis, Destination {
  /** Every expression of the query, with the one that it is part of. */
  readonly nodes: ReadonlyArray<{ readonly node: Expression; readonly root: Root }>
  readonly writes: ReadonlyArray<Write>
  /** It has compiled every expression without a clock, so its problems hold on any day. */
  readonly compiler: TermCompiler
}

export interface SqlReport extends Report {
  /** The tables whose fields it relies on. It is only as certain as their definitions. */
  readonly restsOn?: ReadonlyArray<SqlTable | undefined> | undefined
  /** Queries like this have been retrieved from accounts, so the platform did not always refuse them. */
  readonly wasAcceptedOnce?: true
}

export type SqlRule = Rule<SqlContext, SqlReport>

export const sqlContext = (analysis: Analysis, { target, action }: Destination): SqlContext => {
  const nodes: Array<SqlContext["nodes"][number]> = []
  const compiler = new TermCompiler(analysis)
  for (const root of analysis.binding.roots) {
    visit(root.expression, (node) => {
      nodes.push({ node, root })
      compiler.termOf(node)
    })
  }
  const writes = (target?.fields ?? []).flatMap((field) =>
    columnsNamed(analysis.outputs, field.name).map((column) => ({ column, field })),
  )
  // A spread would give each context a shape of its own, which slows every rule.
  const { script, binding, query, outputs, columns, typeOf, typeOfColumn } = analysis
  return { script, binding, query, outputs, columns, typeOf, typeOfColumn, target, action, nodes, writes, compiler }
}

/** Nothing if the value depends on a row or on the clock. */
export const constantOf = ({ compiler }: Pick<SqlContext, "compiler">, node: Expression): Value | undefined => {
  const term = compiler.termOf(node)
  return term.kind === "constant" ? term.value : undefined
}

/** A part of the query on one line, short enough for a message. */
export const excerpt = ({ script }: Analysis, { start, end }: Span): string =>
  clip(script.text.slice(start, Math.min(end, start + 1000)).replaceAll(/\s+/g, " "), 80)

export const replaced = ({ start, end }: Span, newText: string): Array<TextEdit> => [{ start, end, newText }]

/** The expressions of which a CASE or the like gives one. */
export const choicesOf = (node: Expression): ReadonlyArray<Expression> | undefined => {
  if (node.kind === "case") return [...node.branches.map(({ result }) => result), node.otherwise ?? []].flat()
  if (node.kind !== "call") return undefined
  const name = functionName(node)
  if (name === "IIF" || name === "CHOOSE") return node.args.slice(1)
  return name === "ISNULL" || name === "COALESCE" ? node.args : undefined
}

/** The expressions whose values a column can take, through subqueries, unions and the results of a CASE. */
export const possibleValues = (context: SqlContext, start: Column): Array<Expression> => {
  const values: Array<Expression> = []
  const columns = new Set([start])
  const add = (node: Expression): void => {
    const choices = choicesOf(node)
    if (choices) choices.forEach(add)
    else values.push(node)
    const resolution = node.kind === "column" ? context.binding.columns.get(node) : undefined
    if (resolution?.kind === "column") columns.add(resolution.column)
  }
  for (const { origin } of columns) {
    if (origin.kind === "expression") add(origin.expression)
    else if (origin.kind === "passed") columns.add(origin.column)
    else if (origin.kind === "merged") for (const part of origin.columns) columns.add(part)
  }
  return values
}

/** The expression of a column that has that one value in every row. */
export const soleValue = ({ origin }: Column): Expression | undefined =>
  origin.kind === "expression" ? origin.expression : undefined

/** A fault inside a CASE or the like waits for a row that takes its branch, so it is likely but not certain. */
export const severityAt = ({ nodes }: SqlContext, span: Span | undefined): Severity => {
  const isInBranch =
    span && nodes.some(({ node }) => node.start <= span.start && span.end <= node.end && choicesOf(node))
  return isInBranch ? "warning" : "error"
}
