import type { Diagnostic } from "../../base/diagnostic.ts"
import { runRules } from "../../base/rule.ts"
import { countLeading } from "../../base/text/lines.ts"
import { checkSsjs, type SsjsInput } from "../ssjs/check.ts"
import type { Table } from "../table.ts"
import { type FindBlock, findCalledBlocks } from "./blocks.ts"
import { findFunction } from "./catalog.ts"
import { flowOf } from "./flow.ts"
import { isTooDeep } from "./parse.ts"
import type { RuleContext, Surroundings } from "./rules/context.ts"
import { CONTENT_RULES } from "./rules/index.ts"
import { findWantedAttributes, unknownAttribute, type WantedAttribute } from "./rules/unknownAttribute.ts"
import { type Content, type ContentContext, hidesMeaning } from "./syntax.ts"
import { findTableUses } from "./tableUses.ts"
import { allStatements } from "./walk.ts"

/** What the project tells about the content. Without it, the language alone is checked. */
export interface ContentProject extends Pick<SsjsInput, "table" | "readBlock"> {
  readonly findBlock?: FindBlock | undefined
  /** The tables that the message is sent to. */
  readonly audiences?: ReadonlyArray<Table> | undefined
}

export interface ContentInput {
  readonly content: Content
  readonly context?: ContentContext | undefined
  /** The content is a block or template without the message around it, which may set variables for it. */
  readonly isFragment?: boolean | undefined
  /** An IF or FOR may go on in the block that follows this one in a slot. */
  readonly mayContinue?: boolean | undefined
  /** The other parts of the same message, such as the body for a subject. */
  readonly others?: ReadonlyArray<Content> | undefined
  readonly project?: ContentProject | undefined
}

export interface ContentVerdict {
  /** In the order of the text. */
  readonly diagnostics: ReadonlyArray<Diagnostic>
  readonly notChecked: ReadonlyArray<string>
}

/** The verdict as far as it holds for any audience, and what is left to check for each. */
export interface VerdictForAnyone extends ContentVerdict {
  readonly attributes: ReadonlyArray<WantedAttribute>
  /** It is a whole message that reads attributes. */
  readonly needsAudience: boolean
}

const IN_FRAGMENT =
  "Variables and attributes of a block or template by itself: they are checked in the messages that use it."
const UNREAD_CONTENT =
  "Whether AMPscript variables are set, where content runs that is not on disk or is chosen at run time."
const NO_AUDIENCE = "Personalization strings and attributes, where the table that the content is sent to is not known."
const UNKNOWN_TABLES = "The fields that AMPscript writes, where the data extension is not known."
const TOO_DEEP = "AMPscript that nests too deep to be read."
const TEMPLATE_TAGS = "Guide Template Language, Handlebars and journey data bindings in {{ }}."

const surroundingsOf = ({ content, others = [], isFragment, project }: ContentInput): Surroundings => {
  const { blocks, isComplete } = findCalledBlocks(content, project?.findBlock)
  const ofOthers = others.map((other) => findCalledBlocks(other, project?.findBlock))
  return {
    blocks,
    others: [...others, ...ofOthers.flatMap((called) => called.blocks.map((block) => block.content))],
    isComplete: !isFragment && isComplete && ofOthers.every((called) => called.isComplete),
  }
}

/** The arguments of a call cannot be trusted in a block that has a syntax error with no certain fix. */
const readableCalls = ({ calls, problems, regions }: Content): RuleContext["calls"] => {
  const regionAt = (offset: number): number => countLeading(regions, ({ start }) => start <= offset)
  const broken = new Set(problems.filter(hidesMeaning).map(({ span }) => regionAt(span.start)))
  const readable: Array<RuleContext["calls"][number]> = []
  for (const call of calls) {
    const known = findFunction(call.name)
    if (known !== undefined && !(broken.size > 0 && broken.has(regionAt(call.start)))) readable.push({ call, known })
  }
  return readable
}

const checkAmpscript = (input: ContentInput, surroundings: Surroundings): VerdictForAnyone => {
  const { content, context: runsIn, isFragment, mayContinue = false, project } = input
  if (isTooDeep(content)) return { diagnostics: [], notChecked: [TOO_DEEP], attributes: [], needsAudience: false }
  const flow = flowOf(content)
  const calls = readableCalls(content)
  const readable = new Set(calls.map(({ call }) => call))
  const tables = findTableUses(content, flow).flatMap((use) => {
    const table = readable.has(use.call) ? project?.table?.(use.name, "name") : undefined
    return table ? { use, table } : []
  })
  const statements = allStatements(content.body)
  const context = { content, flow, statements, calls, runsIn, mayContinue, surroundings, tables }

  const described = new Set(tables.map(({ use }) => use.call))
  const personalizes = content.attributes.length > 0 || calls.some(({ known }) => known.name === "AttributeValue")
  const gaps: ReadonlyArray<readonly [boolean | undefined, string]> = [
    [isFragment && (personalizes || content.reads.length > 0), IN_FRAGMENT],
    [!isFragment && !surroundings.isComplete && content.reads.length > 0, UNREAD_CONTENT],
    [
      calls.some(({ call }) => /^(?:insert|update|upsert)d(?:e|ata)$/i.test(call.name) && !described.has(call)),
      UNKNOWN_TABLES,
    ],
    [statements.some(({ kind }) => kind === "templateTag"), TEMPLATE_TAGS],
  ]
  return {
    diagnostics: runRules(CONTENT_RULES, context),
    notChecked: gaps.filter(([applies]) => applies).map(([, sentence]) => sentence),
    attributes: findWantedAttributes(content, surroundings),
    needsAudience: !isFragment && personalizes,
  }
}

/** The first step of `checkContent`. It takes no notice of the project's `audiences`. */
export const checkForAnyone = (input: ContentInput): VerdictForAnyone => {
  const { content, context, isFragment, project } = input
  const verdict = checkAmpscript(input, surroundingsOf(input))
  if (content.scripts.length === 0) return verdict
  const blocks = content.scripts.map(({ code }) => code)
  const { table, readBlock } = project ?? {}
  const ofScripts = checkSsjs({ text: content.text, blocks, context, isFragment, table, readBlock })
  return {
    ...verdict,
    diagnostics: [...verdict.diagnostics, ...ofScripts.diagnostics],
    notChecked: [...verdict.notChecked, ...ofScripts.notChecked],
  }
}

/** The second step, for the tables that the message is sent to. */
export const checkForAudiences = (verdict: VerdictForAnyone, audiences: ReadonlyArray<Table>): ContentVerdict => {
  const { diagnostics, notChecked, attributes, needsAudience } = verdict
  const ofAttributes = attributes.length === 0 ? [] : runRules([unknownAttribute], { attributes, audiences })
  return {
    diagnostics: diagnostics.concat(ofAttributes).sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0)),
    notChecked: needsAudience && audiences.length === 0 ? [...notChecked, NO_AUDIENCE] : notChecked,
  }
}

/** Checks the AMPscript, personalization strings and server scripts of an email, page, block or text message. */
export const checkContent = (input: ContentInput): ContentVerdict =>
  checkForAudiences(checkForAnyone(input), input.project?.audiences ?? [])
