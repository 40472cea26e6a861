// Completes what rules report with its place in the project.
import { hash } from "node:crypto"
import type { Artifact } from "../../base/artifact.ts"
import { memoizeByText } from "../../base/collections.ts"
import type { Span } from "../../base/diagnostic.ts"
import { rangeFinder, type TextRange } from "../../base/finding.ts"
import { decodeText } from "../../base/text/decode.ts"
import { bytesMayHoldSecret } from "../../base/text/mask.ts"
import { quoteMasker } from "../../lang/secrets/quotes.ts"
import { secretValues } from "../../lang/secrets/secrets.ts"
import { isProblem } from "../../project/items/build.ts"
import { textOf } from "../../project/items/readFiles.ts"
import { type FileEdit, filesToInspect, type ItemContext, type ItemDiagnostic } from "./context.ts"

type ItemFiles = Pick<ItemContext, "item" | "read" | "screen">

export interface PlacedEdit extends FileEdit {
  readonly path: string
  readonly range: TextRange
}

/** One fault at one place. It becomes a `Finding` when it is shown. */
export interface PlacedDiagnostic extends ItemDiagnostic {
  /** Absent where it is about a whole deploy. */
  readonly artifact: Artifact | undefined
  readonly path: string
  readonly range?: TextRange | undefined
  readonly edits?: ReadonlyArray<PlacedEdit> | undefined
  /** The same for one fault in all copies of an item, and in all versions of a file, wherever its line moves. */
  readonly fingerprint: string
}

export interface ItemResult {
  readonly diagnostics: ReadonlyArray<PlacedDiagnostic>
  readonly notChecked: ReadonlyArray<string>
  /** For each reference whose target a retrieve does not show, its type. */
  readonly notRetrieved?: ReadonlyArray<string> | undefined
}

/** How much of a line, on each side of a fault, tells it from another with the same message. */
const NEARBY_LENGTH = 60

const codeAround = (text: string, { start, end }: Span): string => {
  const before = text.slice(Math.max(0, start - NEARBY_LENGTH), start)
  const after = text.slice(start, Math.min(end, start + NEARBY_LENGTH) + NEARBY_LENGTH)
  return (before.replace(/^.*[\r\n]/s, "") + after.replace(/[\r\n].*/s, "")).replace(/\s+/g, "")
}

interface Line {
  readonly text: string
  readonly start: number
}

const linesOf = (text: string): Array<Line> =>
  Array.from(text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g), (match) => ({ text: match[0], start: match.index }))

/** Each fault on a line searches all of it, so a longer line, as in a minified file, gives no column. */
const MAX_SEARCHED_LENGTH = 5000
const NAME_CHARACTER = /[\w@]/

/** Where a name stands on a line, if it does so just once. A name in quotes goes before one without. */
const findOnLine = ({ text, start }: Line, name: string): Span | undefined => {
  if (text.length > MAX_SEARCHED_LENGTH) return undefined
  const places: Array<number> = []
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + name.length)) {
    if (!NAME_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + name.length))) places.push(at)
  }
  const inQuotes = places.filter((at) => /["']/.test(text.charAt(at - 1)))
  const [at, another] = inQuotes.length > 0 ? inQuotes : places
  return at === undefined || another !== undefined ? undefined : { start: start + at, end: start + at + name.length }
}

/** A hash, since the code around a fault may be a secret. */
const fingerprintOf = (rule: string, fault: string): string => hash("sha1", `${rule}\n${fault}`)

/** An error is certain, so one with a doubt is a warning. */
const severityOf = ({ severity, doubt }: ItemDiagnostic): ItemDiagnostic["severity"] =>
  severity === "error" && doubt !== undefined ? "warning" : severity

/** A rule may quote any text of its item, such as a password that is also a syntax error. */
const secretMaskerOf = (context: ItemFiles): ((text: string) => string) =>
  quoteMasker(
    filesToInspect(context).flatMap((file) => {
      const bytes = context.read(file)
      return isProblem(bytes) || !bytesMayHoldSecret(bytes) ? [] : secretValues(file.path, decodeText(bytes))
    }),
  )

export const placeDiagnostics = (
  reported: ReadonlyArray<ItemDiagnostic>,
  context: ItemFiles,
): Array<PlacedDiagnostic> => {
  if (reported.length === 0) return []
  const { item } = context
  // What a rule says of all the items that it passes over quotes none of them.
  const mask = reported.every(({ passedOver }) => passedOver) ? (text: string) => text : secretMaskerOf(context)
  const fileAt = memoizeByText((path) => {
    const text = textOf(context, path)
    return { text, rangeOf: rangeFinder(text) }
  })
  const linesAt = memoizeByText((path) => linesOf(fileAt(path).text))
  return reported.map((diagnostic) => {
    const { rule, message, span, line, nameOnLine, path = item.path } = diagnostic
    const searched = nameOnLine && line !== undefined ? linesAt(path)[line - 1] : undefined
    const marked = span ?? (searched && findOnLine(searched, nameOnLine ?? ""))
    const range = marked && fileAt(path).rangeOf(marked)
    // A message at a line names what is wrong there. One about a whole item may fit any number of unrelated items.
    const which = span ? codeAround(fileAt(path).text, span) : line === undefined ? item.name : ""
    // An edit cannot be masked, since it would be applied so.
    const edits = diagnostic.edits?.some(({ newText }) => mask(newText) !== newText) ? undefined : diagnostic.edits
    return {
      ...diagnostic,
      message: mask(message),
      fix: mask(diagnostic.fix),
      severity: severityOf(diagnostic),
      artifact: item,
      path,
      line: range?.line ?? line,
      range,
      edits: edits?.map((edit) => ({
        ...edit,
        path: edit.path ?? path,
        range: fileAt(edit.path ?? path).rangeOf(edit),
      })),
      fingerprint: fingerprintOf(rule, diagnostic.sameFaultAs ?? `${message}\n${which}`),
    }
  })
}

/** For what is reported about a folder, and about no item in it. */
export const placeInFolder = (reported: ReadonlyArray<ItemDiagnostic>, folder: string): Array<PlacedDiagnostic> =>
  reported.map(({ edits: _, ...diagnostic }) => ({
    ...diagnostic,
    artifact: undefined,
    path: diagnostic.path ?? folder,
    fingerprint: fingerprintOf(diagnostic.rule, diagnostic.sameFaultAs ?? diagnostic.message),
  }))
