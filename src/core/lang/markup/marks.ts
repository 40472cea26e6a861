// Finds where code starts in the HTML or text of a message or page: AMPscript, server scripts and template tags.
// The platform runs all of them inside HTML comments and attributes too, so no HTML is parsed.
import type { Span } from "../../base/diagnostic.ts"

export interface Mark extends Span {
  readonly kind:
    | "block" // %%[
    | "inline" // %%=
    | "personalization" // %%First Name%%
    | "percentSigns" // %% that opens nothing
    | "ampscriptTag" // <script runat="server" language="ampscript">
    | "ssjsTag" // <script runat="server"> or <ctrl:eval>
    | "templateTag" // {{…}} of Guide Template Language or Handlebars, <ctrl:field> or <ctrl:var>
}

const PERSONALIZATION = /%%[\p{L}\p{N}_][\p{L}\p{N}_ .:-]{0,127}(?<! )%%/uy
const TEMPLATE_TAG = /\{\{\{?(?:(?!%%)[^{}]){1,500}\}\}\}?/y
const TAG = /<(?:script\s|ctrl:(?:eval|field|var)\b)[^<>]*>/gi
const SERVER_TAG = /[\s"']runat\s*=\s*\\?["']?server|^<ctrl:/i
const AMPSCRIPT_TAG = /\blanguage\s*=\s*\\?["']?ampscript/i
const SCRIPT_END = /<\/(?:script|ctrl:eval)\s*>?/gi

/** In code of either language, a call that runs other content. */
export const INCLUDES_CONTENT = /ContentBlockBy|ContentArea|TreatAsContent/i

/** The offset after a match of a sticky pattern at `start`. */
export const matchEnd = (pattern: RegExp, text: string, start: number): number | undefined => {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : undefined
}

/** The offset after `%%Name%%`, if one stands at `start`. */
export const personalizationEnd = (text: string, start: number): number | undefined =>
  matchEnd(PERSONALIZATION, text, start)

/** The offset after `{{…}}`, if one stands at `start`. */
export const templateTagEnd = (text: string, start: number): number | undefined => matchEnd(TEMPLATE_TAG, text, start)

const nextPercentMark = (text: string, from: number): Mark | undefined => {
  let start = text.indexOf("%%", from)
  if (start === -1) return undefined
  // In `100%%%=v(@a)=%%` the first sign belongs to the text.
  while (text[start + 2] === "%") start++
  if (text[start + 2] === "[") return { kind: "block", start, end: start + 3 }
  if (text[start + 2] === "=") return { kind: "inline", start, end: start + 3 }
  const end = personalizationEnd(text, start)
  return end === undefined ? { kind: "percentSigns", start, end: start + 2 } : { kind: "personalization", start, end }
}

const nextServerTag = (text: string, from: number): Mark | undefined => {
  TAG.lastIndex = from
  for (let match = TAG.exec(text); match !== null; match = TAG.exec(text)) {
    if (!SERVER_TAG.test(match[0])) continue
    if (/^<ctrl:[fv]/i.test(match[0])) return { kind: "templateTag", start: match.index, end: TAG.lastIndex }
    return { kind: AMPSCRIPT_TAG.test(match[0]) ? "ampscriptTag" : "ssjsTag", start: match.index, end: TAG.lastIndex }
  }
  return undefined
}

const nextTemplateTag = (text: string, from: number): Mark | undefined => {
  for (let start = text.indexOf("{{", from); start !== -1; start = text.indexOf("{{", start + 1)) {
    const end = templateTagEnd(text, start)
    if (end !== undefined) return { kind: "templateTag", start, end }
  }
  return undefined
}

/** Gives the first mark at or after an offset. Asked with rising offsets, it searches the text once for each kind. */
export const markFinder = (text: string): ((from: number) => Mark | undefined) => {
  const searches = [nextPercentMark, nextServerTag, nextTemplateTag].map((next) => ({ next, found: next(text, 0) }))
  return (from) => {
    let first: Mark | undefined
    for (const search of searches) {
      if (search.found && search.found.start < from) search.found = search.next(text, from)
      if (search.found && (first === undefined || search.found.start < first.start)) first = search.found
    }
    return first
  }
}

/** The closing tag of a server script whose code starts at `from`. */
export const findScriptEnd = (text: string, from: number): Span | undefined => {
  SCRIPT_END.lastIndex = from
  const match = SCRIPT_END.exec(text)
  return match === null ? undefined : { start: match.index, end: SCRIPT_END.lastIndex }
}
