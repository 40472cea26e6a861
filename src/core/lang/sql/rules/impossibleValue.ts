import { lookupTable } from "../../../base/collections.ts"
import { listed, fixWithSuggestion, quoted } from "../../../base/text/wording.ts"
import { boundColumnOf, fieldOfExpression } from "../binding/origins.ts"
import { type DatePart, findDatePart, functionName } from "../functions.ts"
import type { Expression } from "../syntax/tree.ts"
import { columnsIn, stringOf } from "../syntax/walk.ts"
import { readsClock } from "../terms/calls.ts"
import { familyOf, isDate, isText } from "../types.ts"
import { withoutTrailingSpaces } from "../values/collation.ts"
import { inCodePage } from "../values/convert.ts"
import { COMPARE } from "../values/operators.ts"
import { type Compared, comparisonsOf } from "./comparisons.ts"
import { constantOf, excerpt, replaced, soleValue, type SqlContext, type SqlReport, type SqlRule } from "./context.ts"

const STATUSES = ["active", "bounced", "held", "unsubscribed", "deleted"]
const VALUES = lookupTable({ "_Subscribers.Status": STATUSES, "_ListSubscribers.Status": STATUSES })

const PART_RANGES: Partial<Record<DatePart, readonly [number, number]>> = {
  year: [100, 9999],
  quarter: [1, 4],
  month: [1, 12],
  day: [1, 31],
  weekday: [1, 7],
  hour: [0, 23],
  minute: [0, 59],
}

/** The least and the greatest number that an expression can give. */
const rangeOf = ({ typeOf, binding }: SqlContext, node: Expression): readonly [number, number] | undefined => {
  const column = boundColumnOf(binding, node)?.column
  const value = column && soleValue(column)
  if (value?.kind === "call" && /^(ROW_NUMBER|(DENSE_)?RANK|NTILE)$/.test(functionName(value))) return [1, Infinity]
  if (node.kind !== "call") return typeOf(node).name === "bit" ? [0, 1] : undefined
  const name = functionName(node)
  if (name === "LEN") return [0, (node.args[0]?.kind === "column" && typeOf(node.args[0]).length) || Infinity]
  const part = findDatePart(name === "DATEPART" ? (node.datePart?.value ?? "") : name)
  return part && PART_RANGES[part]
}

const numberFault = (
  context: SqlContext,
  { subject, operator, other }: Compared,
  number: number,
): SqlReport | undefined => {
  const [least, most] = rangeOf(context, subject) ?? [-Infinity, Infinity]
  const name = excerpt(context, subject)
  if (
    operator === "=" || operator === "<>"
      ? number < least || number > most
      : ![least, most].some((end) => COMPARE[operator](end, number))
  ) {
    const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`
    return { message: `${name} is ${range}, so comparing it with ${number} decides nothing.`, span: other }
  }
  const isFraction = operator === "=" && familyOf(context.typeOf(subject)) === "integer" && !Number.isInteger(number)
  return isFraction ? { message: `${name} is a whole number, so it is never ${number}.`, span: other } : undefined
}

/** The time of the run, moved by whole units at most, which no stored time equals to the millisecond. */
const isExactTime = (node: Expression | undefined): boolean => {
  if (node?.kind === "arithmetic")
    return isExactTime(node.first) && node.rest.every(({ operand }) => operand.kind === "literal")
  return node?.kind === "call" && (readsClock(node) || (functionName(node) === "DATEADD" && isExactTime(node.args[1])))
}

const NAMES_OF_PARTS: Partial<Record<DatePart, ReadonlyArray<string>>> = {
  weekday: "monday tuesday wednesday thursday friday saturday sunday".split(" "),
  month: "january february march april may june july august september october november december".split(" "),
}

const namesGivenBy = (node: Expression): ReadonlyArray<string> | undefined => {
  const part = node.kind === "call" && functionName(node) === "DATENAME" && findDatePart(node.datePart?.value ?? "")
  return part ? NAMES_OF_PARTS[part] : undefined
}

/** A domain alone, which a whole address is held against. */
const domainFault = (context: SqlContext, subject: Expression, span: Expression): SqlReport | undefined => {
  const text = stringOf(span) ?? ""
  if (fieldOfExpression(context.binding, subject)?.field.type !== "EmailAddress") return undefined
  if (!/^@?[a-z\d-]+(\.[a-z\d-]+)+$/i.test(text)) return undefined
  const message = `${excerpt(context, subject)} is a whole address, so it is never ${quoted(text)}.`
  return { message, fix: "Use LIKE, with % before the domain.", span }
}

/** After an outer join, even a group without a match has a row. */
const emptyGroupFault = (context: SqlContext, { subject, operator, other }: Compared): SqlReport | undefined => {
  const countsRows = subject.kind === "call" && functionName(subject) === "COUNT" && columnsIn(subject).length === 0
  const isNone = constantOf(context, other) === (operator === "<" ? 1 : 0) && /^(=|<=?)$/.test(operator)
  const fix = "Count a field of the joined table, or use NOT EXISTS."
  return countsRows && isNone
    ? { message: "Every group has a row, so this count is never 0.", fix, span: subject }
    : undefined
}

const textFault = (context: SqlContext, { subject, other }: Compared, text: string): SqlReport | undefined => {
  const type = context.typeOf(subject)
  const name = excerpt(context, subject)
  const source = fieldOfExpression(context.binding, subject)
  const values = VALUES[`${source?.use.table?.name}.${source?.field.name}`] ?? namesGivenBy(subject)
  if (values && !values.includes(text.trim().toLowerCase())) {
    return {
      message: `${name} is never ${quoted(text)}.`,
      fix: fixWithSuggestion(text, values, `It is one of ${listed(values)}.`),
      span: other,
    }
  }
  if (source?.field.name === "BounceCategory" && source.use.table?.isDataView && !/bounce *$/i.test(text)) {
    return {
      message: `${name} is never ${quoted(text)}.`,
      fix: "Its values are such as 'Hard bounce' and 'Soft bounce'.",
      span: other,
    }
  }
  if (isText(type) && withoutTrailingSpaces(text).length > (type.length ?? Infinity)) {
    return {
      message: `${name} has at most ${type.length} characters, so it never equals ${quoted(text)}.`,
      span: other,
    }
  }
  if (/^%.|[^\d\s]%$/.test(text)) {
    return {
      message: `Only LIKE takes % for any text. Here ${quoted(text)} must match as it is.`,
      fix: "Use LIKE.",
      span: other,
    }
  }
  const isEventTime = source?.use.table?.isDataView && isDate(type) && !text.includes(":") && text !== ""
  const fix = "Compare CAST(… AS date), or use a range."
  return isEventTime
    ? { message: `${name} has a time of day, so it equals ${quoted(text)} only at midnight.`, fix, span: other }
    : undefined
}

const comparisonFault = (context: SqlContext, compared: Compared): SqlReport | undefined => {
  const { subject, operator, other } = compared
  if (subject.kind === "literal") return undefined
  if (other.kind === "arithmetic" && /^(\d{4}-\d\d?-\d\d?|\d\d?\/\d\d?\/\d{4})$/.test(excerpt(context, other))) {
    const date = `'${excerpt(context, other)}'`
    return {
      message: "Without quotes, a date is a calculation.",
      fix: `Write ${date}.`,
      span: other,
      edits: replaced(other, date),
    }
  }
  if (other.kind === "literal" && other.type === "number") return numberFault(context, compared, Number(other.value))
  if (operator !== "=" && operator !== "<>") return undefined
  const text = stringOf(other)
  if (text !== undefined) return textFault(context, compared, text) ?? domainFault(context, subject, other)
  if (operator === "=" && isExactTime(other) && !isExactTime(subject)) {
    const fix = "Cast both sides to date, or use a range."
    return {
      message: `${excerpt(context, other)} has the time of day to the millisecond, so hardly any date equals it.`,
      fix,
      span: other,
    }
  }
  return undefined
}

const patternFault = (
  context: SqlContext,
  { operand, pattern: span, escape }: Expression & { kind: "like" },
): SqlReport | undefined => {
  const pattern = stringOf(span) ?? ""
  const name = excerpt(context, operand)
  if (/^\*[^%]+$|^[^%]+\*$/.test(pattern))
    return { message: "In LIKE, * is an ordinary character.", fix: "Write % for any text.", span }
  if (pattern.startsWith("@") && operand.kind === "column" && /mail/i.test(operand.name.value)) {
    return {
      message: `No address starts with @, so ${name} never matches ${quoted(pattern)}.`,
      fix: "Put % before it.",
      span,
    }
  }
  const { length = Infinity } = context.typeOf(operand)
  const needed = pattern.replaceAll(/\[[^[\]]*\]/g, "_").replaceAll("%", "").length
  return needed > length && !escape
    ? { message: `${name} has at most ${length} characters, so it never matches ${quoted(pattern)}.`, span }
    : domainFault(context, operand, span)
}

const literalFault = (context: SqlContext, node: Expression): SqlReport | undefined => {
  if (node.kind === "like") return patternFault(context, node)
  if (node.kind !== "literal" || node.type !== "string" || inCodePage(node.value) === node.value) return undefined
  return {
    message: `Without N before it, ${excerpt(context, node)} becomes ${quoted(inCodePage(node.value))}.`,
    fix: "Write N'…' for text outside the Western European letters.",
    span: node,
    edits: replaced(
      { start: node.start, end: node.start },
      /\w/.test(context.script.text.charAt(node.start - 1)) ? " N" : "N",
    ),
  }
}

export const sqlImpossibleValue: SqlRule = {
  id: "sql-impossible-value",
  severity: "warning",
  finds:
    "A value cannot match: text longer than its field, a status or month that does not exist, `%` without LIKE, a date without quotes, equality with `GETDATE()`, or text that needs `N'…'`.",
  fix: "Use a value that the column can have.",
  *check(context) {
    for (const { node, root } of context.nodes) {
      const ofLiteral = literalFault(context, node)
      if (ofLiteral) yield ofLiteral
      const filtersGroups = root.clause === "HAVING" && root.select?.groupBy.length
      for (const compared of comparisonsOf(node)) {
        const ofGroup = filtersGroups ? emptyGroupFault(context, compared) : undefined
        if (ofGroup) yield ofGroup
        const ofValue = comparisonFault(context, compared)
        if (ofValue) yield ofValue
      }
    }
  },
}
