import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import { visit } from "jsonc-parser"
import { lineFinder } from "./text/lines.ts"

export type Json = Schema.Json
export type JsonObject = Schema.JsonObject

export const isJsonObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value)

const NO_KEYS: JsonObject = Object.freeze({})

/** The value as an object; anything else reads as an empty one. */
export const asObject = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : NO_KEYS)

/** The value as a list: a lone value is a list of one, and an absent one is empty. */
export const asList = (value: Json | undefined): ReadonlyArray<Json> =>
  Array.isArray(value) ? (value as ReadonlyArray<Json>) : value === undefined || value === null ? [] : [value]

/** The value as text. Keys and ids are saved as strings by some and as numbers by others. */
export const asText = (value: Json | undefined): string | undefined =>
  typeof value === "string" ? value : typeof value === "number" ? String(value) : undefined

/** Whether the value is `true`, which some files hold as text. */
export const isTrue = (value: Json | undefined): boolean =>
  value === true || (typeof value === "string" && value.toLowerCase() === "true")

/** Names of keys, and positions in lists. */
export type JsonPath = ReadonlyArray<string | number>

/** Only own properties count: a user's key may be named `constructor`. */
const memberOf = (json: Json | undefined, step: string | number): Json | undefined => {
  if (typeof step === "number") return asList(json)[step]
  return isJsonObject(json) && Object.hasOwn(json, step) ? json[step] : undefined
}

/** The value at a path, which may be given with dots: `views.html.content`. */
export const valueAt = (json: Json | undefined, path: JsonPath | string): Json | undefined => {
  if (typeof path !== "string") return path.reduce(memberOf, json)
  return path.includes(".") ? valueAt(json, path.split(".")) : memberOf(json, path)
}

export interface JsonSyntaxError {
  /** Our own words: the message of JSON.parse quotes the text, which may hold a secret. */
  readonly reason: string
  readonly line?: number
}

/** Real items nest about 15 deep, and the largest journeys hold a few ten thousand values. */
const MAX_DEPTH = 200
const MAX_VALUES = 500_000
const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep`
const TOO_MANY = `it holds more than ${MAX_VALUES} values`

/** Whether the text is past a limit, and so may well be valid. */
export const isTooComplex = ({ reason }: JsonSyntaxError): boolean => reason === TOO_DEEP || reason === TOO_MANY

/** Which limit a long text is past, if any. This comes before parsing, which alone could exhaust the memory. */
const excessIn = (text: string): string | undefined => {
  let [depth, values, inString] = [0, 0, false]
  for (const { 0: mark } of text.matchAll(/\\.|["[\]{},]/g)) {
    if (mark === '"') inString = !inString
    else if (inString) continue
    else if (mark === "]" || mark === "}") depth--
    else if (mark !== "," && ++depth > MAX_DEPTH) return TOO_DEEP
    else if (++values > MAX_VALUES) return TOO_MANY
  }
  return undefined
}

/** A short text cannot hold too many values, but it can nest too deeply. That is quicker to check once it is parsed. */
const nestsDeeper = (value: unknown, levels: number): boolean => {
  if (typeof value !== "object" || value === null) return false
  if (levels === 0) return true
  if (Array.isArray(value)) return value.some((child) => nestsDeeper(child, levels - 1))
  for (const key in value) if (nestsDeeper((value as JsonObject)[key], levels - 1)) return true
  return false
}

// JSON.parse often names no position, so a second parser finds it. That one throws on very deep text.
const firstErrorLine = (text: string): number | undefined => {
  let first: number | undefined
  const onError = (_code: unknown, _offset: number, _length: number, line: number): void => {
    first ??= line + 1
  }
  Result.try(() => void visit(text, { onError }, { disallowComments: true }))
  return first
}

const syntaxError = (text: string): JsonSyntaxError => {
  const conflict = text.search(/^(?:<{7}|>{7}) /m)
  if (conflict >= 0) return { reason: "it holds an unresolved merge conflict", line: lineFinder(text)(conflict) }
  if (text.trim() === "") return { reason: "it is empty" }
  const line = firstErrorLine(text)
  return { reason: "it is not valid JSON", ...(line !== undefined && { line }) }
}

export const parseJson = (text: string): Result.Result<Json, JsonSyntaxError> => {
  const excess = text.length > MAX_VALUES ? excessIn(text) : undefined
  if (excess !== undefined) return Result.fail({ reason: excess })
  const parsed = Result.try({ try: () => JSON.parse(text) as Json, catch: () => syntaxError(text) })
  return Result.isSuccess(parsed) && nestsDeeper(parsed.success, MAX_DEPTH) ? Result.fail({ reason: TOO_DEEP }) : parsed
}
