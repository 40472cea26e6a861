import { memoizeBriefly } from "../../../base/collections.ts"
import { countTypos } from "../../../base/text/nearest.ts"
import { isMeantEmpty, outputVariables, variablesSetByScripts } from "../flow.ts"
import type { Content, Expression, Variable } from "../syntax.ts"
import type { AmpscriptRule, RuleContext } from "./context.ts"

/** Comparing names takes quadratic time. */
const MAX_COMPARED = 200

const namesSetIn = memoizeBriefly(
  (content: Content): ReadonlySet<string | undefined> =>
    new Set([...content.assignments.keys(), ...outputVariables(content), ...variablesSetByScripts(content)]),
)

/** The reads that allow for a variable without a value. */
const lenientReads = ({ calls }: Content): Set<Expression> =>
  new Set(calls.flatMap(({ name, args }) => (/^(?:empty|isnull|isnulldefault)$/i.test(name) ? args.slice(0, 1) : [])))

const withoutDigits = (name: string): string => name.replace(/\d/g, "")

const isSlipOf = (read: string, set: string): boolean =>
  read.length > 4 && withoutDigits(read) !== withoutDigits(set) && countTypos(read, set) === 1

/** A variable that is shown before the SET that gives it its only value. */
const findEarlyReads = (
  { content, statements, surroundings }: RuleContext,
  lenient: Set<Expression>,
): Array<Variable> => {
  if (!surroundings.isComplete) return []
  const elsewhere = [...surroundings.blocks.map((block) => block.content), ...surroundings.others].map(namesSetIn)
  const firstLoop = statements.find(({ kind }) => kind === "for")?.start ?? Infinity
  const indirect = new Set([...outputVariables(content), ...variablesSetByScripts(content)])
  const tested = new Set([...lenient].flatMap((read) => (read.kind === "variable" ? read.name : [])))
  return content.reads.filter(({ name, end }) => {
    const first = content.assignments.get(name)?.[0]
    const isEarly = first !== undefined && end < first.start && end < firstLoop
    return isEarly && !indirect.has(name) && !tested.has(name) && !elsewhere.some((names) => names.has(name))
  })
}

export const unsetVariable: AmpscriptRule = {
  id: "ampscript-unset-variable",
  severity: "warning",
  finds:
    "A variable is read that nothing sets, or only later, in the message with its template and blocks. It is always empty.",
  fix: "Set it first, or correct its name.",
  *check(context) {
    const { content, statements, surroundings } = context
    // Most content sets each variable itself before it reads it.
    const isSetFirst = ({ name, end }: Variable): boolean =>
      (content.assignments.get(name)?.[0]?.start ?? Infinity) <= end
    if (surroundings.blocks.length === 0 && content.reads.every(isSetFirst)) return
    const all = [...new Set([content, ...surroundings.blocks.map((block) => block.content), ...surroundings.others])]
    const set = new Set(all.flatMap((one) => [...namesSetIn(one)]))
    const read = new Set(all.flatMap(({ reads }) => reads.map(({ name }) => name)))
    const neverRead = [...set]
      .filter((name) => name !== undefined)
      .filter((name) => !read.has(name))
      .slice(0, MAX_COMPARED)
    const isComplete = surroundings.isComplete && !set.has(undefined)
    const declared = new Set(
      statements.flatMap((one) => (one.kind === "var" ? one.variables.map(({ name }) => name) : [])),
    )
    const lenient = lenientReads(content)
    // The encryption functions take a variable without a value for each key or secret that is not used.
    const placeholders = new Set(
      content.calls.flatMap(({ name, args }) => (/cryptsymmetric$/i.test(name) ? args.slice(2) : [])),
    )
    // Code that tests a variable which it has declared allows for its being empty.
    const reported = new Set(
      [...lenient].flatMap((one) => (one.kind === "variable" && declared.has(one.name) ? one.name : [])),
    )
    const isNews = (name: string): boolean => !isMeantEmpty(name) && reported.size < reported.add(name).size
    const written = ({ start, end }: Variable, { text }: Content = content): string => text.slice(start, end)

    for (const variable of content.reads) {
      const { name, start, end } = variable
      if (set.has(name) || placeholders.has(variable) || !isNews(name)) continue
      const meant = reported.size > MAX_COMPARED ? undefined : neverRead.find((other) => isSlipOf(name, other))
      // Where other code may set it, only a near miss of a variable that nothing reads is telling.
      if (!isComplete && meant === undefined) continue
      yield {
        span: { start, end },
        message: `Nothing sets ${written(variable)}.`,
        fix: meant && `Did you mean ${meant}?`,
      }
    }
    if (!isComplete) return
    for (const variable of findEarlyReads(context, lenient).filter(({ name }) => isNews(name))) {
      yield {
        span: { start: variable.start, end: variable.end },
        message: `${written(variable)} is read before it is set.`,
      }
    }
    for (const { call, content: block } of surroundings.blocks) {
      const unset = block.reads.filter(({ name }) => !set.has(name))
      const optional = new Set(
        unset.length === 0 ? [] : [...lenientReads(block)].map((one) => (one.kind === "variable" ? one.name : "")),
      )
      for (const variable of unset.filter(({ name }) => !optional.has(name) && isNews(name))) {
        yield {
          span: { start: call.start, end: call.end },
          message: `The block reads ${written(variable, block)}, which nothing sets.`,
        }
      }
    }
  },
}
