import { applyEdits, type Span } from "../diagnostic.ts"
import {
  hasSignOfSecret,
  HINTING_NAME,
  looksGenerated,
  SECRET_NAME,
  SECRET_PATTERNS,
  type SecretPattern,
} from "./secretPatterns.ts"
import { isUtf16 } from "./utf16.ts"

export const MASK = "[masked]"

const SECRET_KEY = new RegExp(`${SECRET_NAME}$`, "i")
const HINTING_KEY = new RegExp(`${HINTING_NAME}$`, "i")

const isKeyLike = (value: unknown): boolean =>
  typeof value === "string" && value.length >= 16 && !/[\s:]/.test(value) && looksGenerated(value)

/** Whether a value is a secret by its name, or by its looks together with a name such as `token` or `secretProd`. */
export const isSecret = (name: string, value: unknown): boolean =>
  SECRET_KEY.test(name) || (HINTING_KEY.test(name) && isKeyLike(value))

export interface SecretSpan extends Span, Pick<SecretPattern, "mayBePublic"> {}

const EMBEDDED_DATA = /[a-z\d+/=\\]*(?:\s+[a-z\d+/=]{60,})*/iy
const DATA_MARK = ";base64,"

/** The parts of a text around its embedded images and fonts, whose random letters would spell any word sooner or later. */
const readableSpans = (text: string): Array<Span> => {
  const spans: Array<Span> = []
  let start = 0
  for (let mark = text.indexOf(DATA_MARK); mark !== -1; mark = text.indexOf(DATA_MARK, start)) {
    spans.push({ start, end: mark })
    EMBEDDED_DATA.lastIndex = mark + DATA_MARK.length
    EMBEDDED_DATA.test(text)
    start = EMBEDDED_DATA.lastIndex
  }
  spans.push({ start, end: text.length })
  return spans
}

/** False for nearly all text. No finder of secrets need look at such text. */
export const mayHoldSecret = (text: string): boolean =>
  readableSpans(text).some(({ start, end }) => hasSignOfSecret(text.slice(start, end)))

/** The signs of a secret are ASCII, so most files are ruled out without being decoded. */
export const bytesMayHoldSecret = (bytes: Buffer): boolean => isUtf16(bytes) || mayHoldSecret(bytes.toString("latin1"))

/** What looks like a password, key or token in any text. The spans may overlap. */
export const findSecretsInText = (text: string): Array<SecretSpan> =>
  readableSpans(text)
    .map(({ start, end }) => ({ part: text.slice(start, end), offset: start }))
    .filter(({ part }) => hasSignOfSecret(part))
    .flatMap(({ part, offset }) =>
      SECRET_PATTERNS.flatMap(({ pattern, accepts, mayBePublic }) =>
        [...part.matchAll(pattern)].flatMap(({ 0: match, 1: lead = "", index }): Array<SecretSpan> => {
          const span = { start: offset + index + lead.length, end: offset + index + match.length }
          return accepts?.(match.slice(lead.length)) === false ? [] : [mayBePublic ? { ...span, mayBePublic } : span]
        }),
      ),
    )

/** The text with these spans replaced. Every line keeps its number. */
export const maskSpans = (text: string, spans: ReadonlyArray<Span>): string => {
  const merged: Array<{ start: number; end: number }> = []
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else merged.push({ start, end })
  }
  const masked = (span: Span): string => text.slice(span.start, span.end).replace(/[^\r\n]+/g, MASK)
  return applyEdits(
    text,
    merged.map((span) => ({ ...span, newText: masked(span) })),
  )
}

/** The text with everything that looks like a password, key or token replaced. For a whole file, use `maskFile`. */
export const maskSecrets = (text: string): string =>
  hasSignOfSecret(text) ? maskSpans(text, findSecretsInText(text)) : text

/** A copy of plain data with every string masked, and every string under a secret's name replaced whole. */
export const maskDeep = <Value>(value: Value, mask: (text: string) => string = maskSecrets): Value => {
  if (typeof value === "string") return mask(value) as Value
  if (Array.isArray(value)) return value.map((member: unknown) => maskDeep(member, mask)) as Value
  if (typeof value !== "object" || value === null || value instanceof Date) return value
  return Object.fromEntries(
    Object.entries(value).map(([name, member]: [string, unknown]) => [
      name,
      typeof member === "string" && member !== "" && isSecret(name, member) ? MASK : maskDeep(member, mask),
    ]),
  ) as Value
}
