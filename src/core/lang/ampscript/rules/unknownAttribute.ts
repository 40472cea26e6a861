import { memoizeBriefly } from "../../../base/collections.ts"
import { type Span, spanOf } from "../../../base/diagnostic.ts"
import type { Rule } from "../../../base/rule.ts"
import { countTypos } from "../../../base/text/nearest.ts"
import { fixWithSuggestion, quoted } from "../../../base/text/wording.ts"
import { findField, type Table } from "../../table.ts"
import { isSystemString, SYSTEM_STRINGS } from "../catalog.ts"
import { flowOf } from "../flow.ts"
import type { Content } from "../syntax.ts"
import { type AttributeUse, findAttributeUses } from "../tableUses.ts"
import type { Surroundings } from "./context.ts"

/** Only these are unlike anything that a team would call a field of its own. */
const DISTINCT_SYSTEM_STRINGS = SYSTEM_STRINGS.filter((name) =>
  /^(?:xt|member_|email|_subscriberkey|_messagecontext)|_url$/.test(name),
)
/** The platform knows these, but where the audience lacks them, only a profile attribute can give them a value. */
const FROM_PROFILE = /^(?:first|last|full)name$/i
const MAX_JUDGED = 500

const usesIn = memoizeBriefly((content: Content) => findAttributeUses(content, flowOf(content)))

const misspeltSystemString = (name: string): string | undefined =>
  /^(?:subscriberkey|email_?(?:name|id)|member_?(?:id|name))$/i.test(name)
    ? undefined
    : DISTINCT_SYSTEM_STRINGS.find((known) => countTypos(name.toLowerCase(), known) <= (known.length > 12 ? 2 : 1))

/** The first use of an attribute that an audience must give. */
export interface WantedAttribute {
  readonly name: string
  readonly span: Span
  readonly isLenient: boolean
  /** Only a called block uses it. `span` is then the call. */
  readonly isInBlock: boolean
  /** A variable of that name is set before it, and is `unread` if no code anywhere can read it. */
  readonly variable: "unread" | "set" | undefined
}

/** All that the rule needs to know of content, so that copies which go to other audiences need not be parsed again. */
export const findWantedAttributes = (content: Content, surroundings: Surroundings): Array<WantedAttribute> => {
  const wanted = new Map<string, WantedAttribute>()
  let read: ReadonlySet<string> | undefined
  const note = ({ name, isLenient }: AttributeUse, span: Span, isInBlock: boolean): void => {
    const lowerCase = name.toLowerCase()
    if (wanted.has(lowerCase) || wanted.size > MAX_JUDGED || /^(?:null|\d*|@.*)$/.test(lowerCase)) return
    if (isSystemString(name) && !FROM_PROFILE.test(name)) return
    const isSet = (content.assignments.get(`@${lowerCase}`)?.[0]?.end ?? Infinity) < span.start
    if (isSet) read ??= new Set(content.reads.map((variable) => variable.name))
    const isUnread = surroundings.isComplete && !read?.has(`@${lowerCase}`)
    wanted.set(lowerCase, {
      name,
      span,
      isLenient,
      isInBlock,
      variable: isSet ? (isUnread ? "unread" : "set") : undefined,
    })
  }
  for (const use of usesIn(content)) note(use, use.span, false)
  for (const { call, content: block } of surroundings.blocks)
    for (const use of usesIn(block)) note(use, spanOf(call), true)
  return [...wanted.values()]
}

interface AudienceContext {
  readonly attributes: ReadonlyArray<WantedAttribute>
  /** The tables that the message is sent to. */
  readonly audiences: ReadonlyArray<Table>
}

export const unknownAttribute: Rule<AudienceContext> = {
  id: "ampscript-unknown-attribute",
  severity: "warning",
  finds:
    "A personalization string or attribute is no field of the table that the message is sent to, is a misspelt system string, or is a variable without its @.",
  fix: "Add the field to the table or correct the name. It works as it is only if it is a profile attribute.",
  *check({ attributes, audiences }) {
    for (const { name, span, isLenient, isInBlock, variable } of attributes) {
      if (isInBlock && audiences.length === 0) continue
      const lacking = audiences.filter((table) => findField(table, name) === undefined)
      const isField = lacking.length < audiences.length
      const [table] = isLenient && isField ? [] : lacking
      const meant = isField ? undefined : misspeltSystemString(name)
      const isVariable = !isField && !isLenient && variable !== undefined
      if (meant !== undefined) {
        yield { span, message: `${quoted(name)} is no personalization string.`, fix: `Did you mean ${meant}?` }
      } else if (isVariable && (table !== undefined || variable === "unread")) {
        yield {
          span,
          message: `${name} names an attribute, not the variable @${name}.`,
          fix: `Write @${name} in code, or %%=v(@${name})=%% in text.`,
        }
      } else if (table !== undefined) {
        const message = `The message is sent to ${quoted(table.name)}, which has no field ${quoted(name)}.`
        yield {
          span,
          message,
          fix: fixWithSuggestion(
            name,
            table.fields.map((field) => field.name),
            unknownAttribute.fix,
          ),
        }
      }
    }
  },
}
