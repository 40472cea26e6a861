import { memoizeByText } from "../../../base/collections.ts"
import { newBudget, type Spend } from "../../../lang/budget.ts"
import { namesKnownCall } from "../code/knownCalls.ts"
import { markupReferences } from "../code/markup.ts"
import type { Reference } from "../reference.ts"
import { fieldProperties, mayBindData, namesFields, withFields } from "./fields.ts"
import { findLeaves, type Leaf } from "./leaves.ts"
import { plainProperties, propertyReference } from "./properties.ts"

/** These may quote code, but the platform never runs it. */
export const isRemark = (property: string): boolean => /^(description|annotation)$/i.test(property)

/** A send's exclusion script is AMPscript without the marks around it. */
export const isExclusionScript = (property: string): boolean => /^exclusionfilter$/i.test(property)

const asMarkup = (property: string, value: string): string => (isExclusionScript(property) ? `%%[${value} ]%%` : value)

/** Before mcdev 7, a transactional journey gave one key for its email definition and the triggered send behind it. */
const asTransactional = (reference: Reference): Array<Reference> =>
  reference.via === "triggeredSendKey"
    ? [
        { ...reference, type: "transactionalEmail" },
        { ...reference, tentative: true },
      ]
    : [reference]

const PREVIEWS = new Set(["superContent", "design"])

const codeIn = ({ property, value, line }: Leaf, spend: Spend): Array<Reference> => {
  const references = namesKnownCall(value) ? markupReferences(asMarkup(property, value), () => line, spend) : []
  return PREVIEWS.has(property) ? references.map((reference) => ({ ...reference, preview: true })) : references
}

/** The properties without the `r__` mark that matter in an item of this type. */
const watchedIn = memoizeByText(
  (owner): ReadonlySet<string> => new Set([...plainProperties(owner), ...fieldProperties(owner), "definitionType"]),
)

/** The references in an item's JSON file: those of its properties, then those of code inside its strings. */
export const jsonReferences = (owner: string, json: unknown, text: string): Array<Reference> => {
  const watched = watchedIn(owner)
  const bindsData = owner === "journey" || owner === "event"
  const leaves = findLeaves(
    json,
    text,
    (property, value, parent) =>
      (property.startsWith("r__") && !property.startsWith("r__folder")) ||
      parent.startsWith("r__") ||
      watched.has(property) ||
      ((namesKnownCall(value) || (bindsData && mayBindData(value))) && !isRemark(property)),
  )
  const isTransactional = leaves.some(({ path, value }) => path === "definitionType" && value === "Transactional")
  const direct = leaves.flatMap((leaf) => propertyReference(owner, leaf) ?? [])
  const named = isTransactional ? direct.flatMap(asTransactional) : direct
  const spend = newBudget()
  return [
    ...(namesFields(owner) ? withFields(owner, named, leaves) : named),
    ...leaves.flatMap((leaf) => codeIn(leaf, spend)),
  ]
}
