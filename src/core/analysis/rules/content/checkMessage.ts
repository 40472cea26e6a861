import { hash } from "node:crypto"
import { memoize } from "../../../base/collections.ts"
import type { Diagnostic } from "../../../base/diagnostic.ts"
import { hasTooManyWords } from "../../../base/text/codeSize.ts"
import { decodeText } from "../../../base/text/decode.ts"
import {
  checkContent,
  checkForAnyone,
  checkForAudiences,
  type VerdictForAnyone,
} from "../../../lang/ampscript/check.ts"
import { parseContent } from "../../../lang/ampscript/parse.ts"
import { badWrite } from "../../../lang/ampscript/rules/badWrite.ts"
import { syntax } from "../../../lang/ampscript/rules/syntax.ts"
import type { ContentContext } from "../../../lang/ampscript/syntax.ts"
import type { Graph } from "../../../project/graph/graph.ts"
import { isProblem } from "../../../project/items/build.ts"
import { codeFilesOf } from "../../../project/items/item.ts"
import { textOf } from "../../../project/items/readFiles.ts"
import type { Assembled, AssemblyInput, Message } from "../../content/assemble.ts"
import { type Locator, makeLocator } from "../../content/locate.ts"
import { audienceTables, blockFinder, findNamed, readMessage } from "../../content/projectContent.ts"
import { findSettings } from "../../content/settings.ts"
import type { CheckedItem, ItemContext, ItemDiagnostic } from "../context.ts"
import { doubtAboutFields } from "../proof.ts"
import { projectAccess } from "../ssjs/projectAccess.ts"
import { fileMayHoldCode, textMayHoldCode } from "./mayHoldCode.ts"

const TOO_LONG = "AMPscript and server scripts in content that is too long to be read."
const IN_SETTINGS =
  "Variables, attributes and data bindings in the subject, sender or exclusion script of a send or in a push message."

const codeReader =
  ({ item, read, screen }: ItemContext): AssemblyInput["readText"] =>
  (file, holdsSlots) => {
    if (!holdsSlots && screen?.(item).filesWithCode.has(file) === false) return ""
    const bytes = read(file)
    return !isProblem(bytes) && (holdsSlots || fileMayHoldCode(bytes)) ? decodeText(bytes) : ""
  }

/** Why a table that the item writes may have other fields than its file says. */
const doubtAboutWrites = (context: ItemContext): string | undefined =>
  context.item.references
    .filter(({ access, origin }) => access === "writes" && origin === "ampscript")
    .map(({ value, shared, via }) => findNamed(context.graph, context.item, via, (shared ? "ENT." : "") + value))
    .map((table) => table && doubtAboutFields(context, table))
    .find(Boolean)

const inItsFile = (diagnostic: Diagnostic, assembled: Assembled, locator: Locator): ItemDiagnostic | undefined => {
  const place = diagnostic.span && locator.place(assembled, diagnostic.span)
  const edits = diagnostic.edits?.flatMap((edit) => locator.edit(assembled, edit) ?? [])
  return place && { ...diagnostic, ...place, edits: edits?.length === diagnostic.edits?.length ? edits : undefined }
}

/** What a verdict depends on, besides the text and the business unit. */
interface Circumstances {
  readonly context: ContentContext | undefined
  /** Code calls this block, so it is compiled by itself. */
  readonly isCalled: boolean
  readonly isScriptFile: boolean
}

/** The verdict on each part of a message. */
const checkParts = (
  { item, graph, read }: ItemContext,
  message: Message,
  parts: ReadonlyArray<Assembled>,
  circumstances: Circumstances,
): Array<VerdictForAnyone> => {
  const { context, isCalled, isScriptFile } = circumstances
  const { table, readBlock } = projectAccess(graph, item, read)
  const project = { table, readBlock, findBlock: blockFinder(graph, item, read) }
  const parsed = parts.map((part) => ({
    content: parseContent(part.text),
    isUnplaced: message.unplaced.includes(part),
  }))
  return parsed.map(({ content, isUnplaced }) => {
    const isFragment = isUnplaced || context === undefined
    return checkForAnyone({
      // The check of SSJS reads `.ssjs` files itself.
      content: isScriptFile ? { ...content, scripts: [] } : content,
      context,
      isFragment: isFragment || isScriptFile,
      mayContinue: isFragment && !isCalled,
      others: isUnplaced ? [] : parsed.map((part) => part.content).filter((other) => other !== content),
      project,
    })
  })
}

/** Most emails are copies of each other. A graph is made anew when a file changes, so the verdicts are kept with it. */
const verdictsKept = memoize((_graph: Graph) => new Map<string, Array<VerdictForAnyone>>())

/** A fault in a template or a called block is reported on that item. */
const checkAssembled = (context: ItemContext, message: Message, locator: Locator): CheckedItem => {
  const { item, graph } = context
  const parts = [message.body, message.text, message.subject, message.preheader, ...message.unplaced]
    .filter((part) => part !== undefined)
    .filter(({ text }) => textMayHoldCode(text))
  if (parts.length === 0) return { diagnostics: [] }
  if (parts.some(({ text }) => hasTooManyWords(text))) return { diagnostics: [], notChecked: [TOO_LONG] }

  const circumstances: Circumstances = {
    context: message.context,
    isCalled: message.context === undefined && graph.edgesTo(item).some(({ reference }) => reference.origin !== "json"),
    isScriptFile: codeFilesOf(item).some(({ extension }) => extension === "ssjs"),
  }
  const home = [item.credential, item.businessUnit, item.metadataType, item.shared]
  const texts = parts.map((part) => [hash("sha1", part.text, "base64"), message.unplaced.includes(part)])
  const key = JSON.stringify([home, circumstances, texts])
  const forAnyone = verdictsKept(graph).get(key) ?? checkParts(context, message, parts, circumstances)
  verdictsKept(graph).set(key, forAnyone)
  const usesAudience = forAnyone.some(({ attributes, needsAudience }) => needsAudience || attributes.length > 0)
  const audiences = usesAudience && message.context !== undefined ? audienceTables(graph, item) : []
  const verdicts = forAnyone.map((verdict) => checkForAudiences(verdict, audiences))

  const withDoubt = (one: Diagnostic): Diagnostic & Pick<ItemDiagnostic, "doubt"> =>
    one.rule === badWrite.id ? { ...one, doubt: doubtAboutWrites(context) } : one
  return {
    diagnostics: parts.flatMap(
      (part, index) =>
        verdicts[index]?.diagnostics.flatMap((one) => inItsFile(withDoubt(one), part, locator) ?? []) ?? [],
    ),
    notChecked: [...new Set(verdicts.flatMap(({ notChecked }) => notChecked))],
  }
}

/** A setting runs with a message that may set its variables, so each is checked as a fragment. */
const checkSettings = (context: ItemContext, message: Message, locator: Locator): CheckedItem => {
  const all = findSettings(context.item, context.json())
  if (all.length === 0) return { diagnostics: [] }
  const inMessage = new Set([message.body, message.subject].map((part) => part?.segments[0]?.source.jsonPath?.join()))
  const settings = all.filter(({ segments }) => !inMessage.has(segments[0]?.source.jsonPath?.join()))
  if (settings.some(({ text }) => hasTooManyWords(text))) return { diagnostics: [], notChecked: [TOO_LONG] }
  const diagnostics = settings.flatMap((setting) => {
    const doubt = setting.isExclusionScript ? "An exclusion script may allow more than other AMPscript." : undefined
    return checkContent({ content: parseContent(setting.text), isFragment: true }).diagnostics.flatMap((one) => {
      const placed = inItsFile(one, setting, locator)
      return placed ? { ...placed, doubt: one.rule === syntax.id ? doubt : undefined } : []
    })
  })
  return { diagnostics, notChecked: settings.length > 0 ? [IN_SETTINGS] : [] }
}

/** Checks an item's content as it is assembled, and the code in its settings. */
export const checkMessage = (context: ItemContext): CheckedItem => {
  const { item, graph, read, screen } = context
  if (screen?.(item).filesWithCode.size === 0) return { diagnostics: [] }
  const message = readMessage(graph, item, read, context.json(), codeReader(context))
  const locator = makeLocator(() => textOf(context, item.path))
  const checked = [checkAssembled(context, message, locator), checkSettings(context, message, locator)]
  return {
    diagnostics: checked.flatMap(({ diagnostics }) => diagnostics),
    notChecked: checked.flatMap(({ notChecked = [] }) => notChecked),
  }
}
