// Finds the passwords, keys and tokens in a file. One finder serves the audit and masks diffs and search results.
// Syntax trees tell which value has which name. URLs, comments and browser scripts are read as plain text.
import type { Span } from "../../base/diagnostic.ts"
import { hasTooManyWords } from "../../base/text/codeSize.ts"
import { countLeading } from "../../base/text/lines.ts"
import { findSecretsInText, maskSpans, mayHoldSecret } from "../../base/text/mask.ts"
import { isBareScript, parseContent } from "../ampscript/parse.ts"
import { joinBlocks } from "../ssjs/script.ts"
import { ampscriptSecrets } from "./inAmpscript.ts"
import { jsonStrings } from "./inJson.ts"
import { scriptSecrets } from "./inScript.ts"
import { quoteMasker } from "./quotes.ts"
import { isCredible } from "./values.ts"

export interface Secret extends Span {
  /** Masking errs on the safe side. A finding needs a value that is likely to be a real secret. */
  readonly isLikely: boolean
}

/** A meeting's link is sent to its guests on purpose. */
const MEETING_PASSCODE = /[?&;]pwd=$/i

const isWithin = (sorted: ReadonlyArray<Span>, offset: number): boolean =>
  offset < (sorted[countLeading(sorted, ({ start }) => start <= offset) - 1]?.end ?? 0)

/** The secrets that plain reading finds. `called` are the parts of the text whose URLs are for a program. */
const textSecrets = (text: string, called: ReadonlyArray<Span>): Array<Secret> => {
  const found = findSecretsInText(text)
  const publicStarts = new Set(
    found.flatMap(({ start, mayBePublic }) =>
      mayBePublic && (!isWithin(called, start) || MEETING_PASSCODE.test(text.slice(start - 5, start))) ? start : [],
    ),
  )
  return found.map(({ start, end }) => ({
    start,
    end,
    isLikely: !publicStarts.has(start) && isCredible(text.slice(start, end).trim()),
  }))
}

const codeSecrets = (text: string, startsInScript: boolean): Array<Secret> => {
  if (hasTooManyWords(text)) return textSecrets(text, [])
  const content = parseContent(text, startsInScript)
  const blocks = content.scripts.map(({ code }) => code)
  const named = [...ampscriptSecrets(content), ...scriptSecrets(joinBlocks(text, blocks))]
  const makesRequests = content.calls.some(({ name }) => /^http(get|post)/i.test(name))
  const called = [...blocks, ...(makesRequests ? content.regions : [])].sort((a, b) => a.start - b.start)
  return [
    ...named.map(({ start, end }) => ({ start, end, isLikely: isCredible(text.slice(start, end)) })),
    ...textSecrets(text, called),
  ]
}

/** A property that holds an address which the platform calls, such as the endpoint of a journey's custom activity. */
const ENDPOINT_PROPERTY = /^(url|uri)$|endpoint|webhook/i

const jsonSecrets = (text: string): Array<Secret> => {
  const strings = jsonStrings(text)
  const endpoints = strings.filter(({ property }) => ENDPOINT_PROPERTY.test(property))
  // A string may hold code, with JSON's escapes in it.
  const inCode = strings
    .filter(({ value }) => /%%[[=]|runat/i.test(value) && mayHoldSecret(value))
    .flatMap(({ value, start, end }) => {
      const written = text.slice(start, end)
      let from = 0
      return codeSecrets(value, false)
        .sort((a, b) => a.start - b.start)
        .map((secret) => {
          const escaped = JSON.stringify(value.slice(secret.start, secret.end)).slice(1, -1)
          const at = written.indexOf(escaped, from)
          from = Math.max(from, at)
          return at < 0 ? { ...secret, start, end } : { ...secret, start: start + at, end: start + at + escaped.length }
        })
    })
  return [...inCode, ...textSecrets(text, endpoints)]
}

/** The secrets of a file with this name or path, in no order. They may overlap. */
export const findSecrets = (path: string, text: string): Array<Secret> => {
  if (!mayHoldSecret(text)) return []
  if (path.endsWith(".json")) return jsonSecrets(text)
  return codeSecrets(text, isBareScript(/\.(ssjs|js)$/.test(path) ? "ssjs" : "", text))
}

const likelyValues = (text: string, secrets: ReadonlyArray<Secret>): Array<string> =>
  secrets.filter(({ isLikely }) => isLikely).map(({ start, end }) => text.slice(start, end).trim())

/** The values of a file that are to be masked in whatever is said about it. */
export const secretValues = (path: string, text: string): Array<string> => likelyValues(text, findSecrets(path, text))

/** A file's text with its secrets replaced. Every line keeps its number. */
export const maskFile = (path: string, text: string): string => {
  const secrets = findSecrets(path, text)
  return quoteMasker(likelyValues(text, secrets))(maskSpans(text, secrets))
}
