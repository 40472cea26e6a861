// Checks one query: what will not compile, what will fail when it runs, and what silently gives the wrong rows.
import { type Diagnostic, spanOf } from "../../base/diagnostic.ts"
import { runRules } from "../../base/rule.ts"
import { type Analysis, analyzeScript } from "./analyze.ts"
import type { TableUse } from "./binding/model.ts"
import { sqlAmbiguousColumn } from "./rules/ambiguousColumn.ts"
import { sqlArguments } from "./rules/arguments.ts"
import { sqlColumnCount } from "./rules/columnCount.ts"
import { type Destination, sqlContext, type SqlReport, type SqlRule } from "./rules/context.ts"
import { sqlContradiction } from "./rules/contradiction.ts"
import { sqlConversion } from "./rules/conversion.ts"
import { sqlDuplicateKey } from "./rules/duplicateKey.ts"
import { sqlGrouping } from "./rules/grouping.ts"
import { sqlImpossibleValue } from "./rules/impossibleValue.ts"
import { sqlMisplacedAggregate } from "./rules/misplacedAggregate.ts"
import { sqlNotInNull } from "./rules/notInNull.ts"
import { sqlNullComparison } from "./rules/nullComparison.ts"
import { sqlNullIntoRequired } from "./rules/nullIntoRequired.ts"
import { sqlOrderBy } from "./rules/orderBy.ts"
import { sqlRetention } from "./rules/retention.ts"
import { sqlSubqueryRows } from "./rules/subqueryRows.ts"
import { sqlSyntax } from "./rules/syntax.ts"
import { sqlTargetMismatch } from "./rules/targetMismatch.ts"
import { sqlTruncation } from "./rules/truncation.ts"
import { sqlTypeClash } from "./rules/typeClash.ts"
import { sqlUnknownColumn } from "./rules/unknownColumn.ts"
import { sqlUnknownFunction } from "./rules/unknownFunction.ts"
import { sqlUnknownTable } from "./rules/unknownTable.ts"
import { sqlUnsupported } from "./rules/unsupported.ts"
import type { FindTable } from "./schema.ts"
import { parseSql } from "./syntax/parse.ts"

/** These hold even for a query that does not parse. */
const TEXT_RULES = [sqlSyntax, sqlUnsupported]

/** With an error of one of these, the platform refuses the query before it reads a row. */
export const COMPILE_RULES: ReadonlyArray<SqlRule> = [
  ...TEXT_RULES,
  sqlUnknownTable,
  sqlUnknownColumn,
  sqlAmbiguousColumn,
  sqlUnknownFunction,
  sqlArguments,
  sqlGrouping,
  sqlMisplacedAggregate,
  sqlOrderBy,
  sqlColumnCount,
  sqlTypeClash,
  sqlTargetMismatch,
]

/** With an error of one of these, a run fails at its first row. */
export const RUN_TIME_RULES: ReadonlyArray<SqlRule> = [sqlConversion, sqlTruncation, sqlNullIntoRequired]

export const SQL_RULES: ReadonlyArray<SqlRule> = [
  ...COMPILE_RULES,
  ...RUN_TIME_RULES,
  sqlDuplicateKey,
  sqlSubqueryRows,
  sqlNullComparison,
  sqlNotInNull,
  sqlContradiction,
  sqlImpossibleValue,
  sqlRetention,
]

/** A rule's further findings add nothing, and each can cost a search for the nearest name. */
const MAX_FINDINGS_OF_A_RULE = 100

export type SqlDiagnostic = Diagnostic & SqlReport

/** Of two findings at one place, the later rule's is a consequence of the earlier's. */
export const runSqlRules = (
  rules: ReadonlyArray<SqlRule>,
  analysis: Analysis,
  destination: Destination,
): Array<SqlDiagnostic> => {
  const isParsed = analysis.script.errors.length === 0 && analysis.query !== undefined
  const diagnostics = runRules(isParsed ? rules : TEXT_RULES, sqlContext(analysis, destination), MAX_FINDINGS_OF_A_RULE)
  const isConsequence = ({ rule, span }: SqlDiagnostic, index: number): boolean =>
    rule === sqlConversion.id &&
    diagnostics.slice(0, index).some((other) => other.span?.start === span?.start && other.span?.end === span?.end)
  // A span is often a node of the tree, which callers should not get.
  return diagnostics
    .filter((diagnostic, index) => !isConsequence(diagnostic, index))
    .map((diagnostic) => ({ ...diagnostic, span: diagnostic.span && spanOf(diagnostic.span) }))
    .sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0))
}

export interface SqlCheckInput extends Destination {
  readonly text: string
  /** Must give the very object of `target` for that table. Data views are known without it. */
  readonly findTable?: FindTable | undefined
}

export interface SqlCheck {
  readonly diagnostics: ReadonlyArray<SqlDiagnostic>
  readonly notChecked: ReadonlyArray<string>
  /** Each mention of a table, for the caller to judge those that it could not find. */
  readonly tables: ReadonlyArray<TableUse>
}

const whatIsNotChecked = ({ script, binding }: Analysis, { target }: Destination): Array<string> => {
  if (script.errors.length > 0) return ["Names, types and keys in SQL that does not parse."]
  const hasUnknownFields = binding.tables.some(({ table }) => table === undefined || table.hasUnlistedFields)
  return [
    ...(hasUnknownFields ? ["SQL columns of tables whose fields are not all known."] : []),
    ...(target === undefined
      ? ["Whether a query's result fits its target, where the target's fields are not known."]
      : []),
  ]
}

export const checkSql = ({ text, findTable, ...destination }: SqlCheckInput): SqlCheck => {
  const script = parseSql(text)
  if (script.pastLimit) return { diagnostics: [], tables: [], notChecked: [`A query's SQL, as ${script.pastLimit}.`] }
  try {
    const analysis = analyzeScript(script, findTable)
    return {
      diagnostics: runSqlRules(SQL_RULES, analysis, destination),
      notChecked: whatIsNotChecked(analysis, destination),
      tables: analysis.binding.tables,
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return { diagnostics: [], tables: [], notChecked: ["A query's SQL, as it is too large to follow."] }
  }
}
