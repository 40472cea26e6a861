import type { Diagnostic, Span } from "../../base/diagnostic.ts"
import { runRules } from "../../base/rule.ts"
import { hasTooManyWords } from "../../base/text/codeSize.ts"
import { INCLUDES_CONTENT } from "../markup/marks.ts"
import type { Table } from "../table.ts"
import { fixed } from "../texts.ts"
import type { RunContext, ScriptContext } from "./context.ts"
import { findItemUses } from "./itemUses.ts"
import { SSJS_RULES } from "./rules/index.ts"
import { syntax } from "./rules/syntax.ts"
import { joinBlocks, Script } from "./script.ts"
import { findSharedNames, type ReadBlock } from "./sharedNames.ts"

export interface SsjsInput {
  readonly text: string
  /** The insides of the server script tags, in order. Without them, all of the text is one script. */
  readonly blocks?: ReadonlyArray<Span> | undefined
  readonly context?: RunContext | undefined
  /** The text is a content block without the email or page around it, which may define names for it. */
  readonly isFragment?: boolean | undefined
  /** Finds a data extension of the project. The name may start with `ENT.`. */
  readonly table?: ((name: string, by: "key" | "name") => Table | undefined) | undefined
  /** Finds a block that the script itself runs, as it does to load a library. */
  readonly readBlock?: ReadBlock | undefined
}

export interface SsjsVerdict {
  /** In the order of the text. */
  readonly diagnostics: ReadonlyArray<Diagnostic>
  readonly notChecked: ReadonlyArray<string>
}

const PAST_LIMITS = "The SSJS is too long, too deeply nested or too repetitive to be checked."
const UNREAD_CODE = "SSJS names, polyfills and Platform.Load: code that could not be read may provide them."
const RUN_TIME_NAMES = "The data extensions and blocks whose names SSJS builds at run time."
const AFTER_SYNTAX_ERROR = "SSJS names, and the code after the syntax error."

/** Whether the content before or between the scripts brings in other content. */
const includesContent = (text: string, blocks: ReadonlyArray<Span>): boolean =>
  blocks.some(({ start }, index) => INCLUDES_CONTENT.test(text.slice(blocks[index - 1]?.end ?? 0, start)))

const checkScript = (source: string, input: SsjsInput): SsjsVerdict => {
  const { text, blocks = [], isFragment } = input
  const script = new Script(source)
  const uses = findItemUses(script)
  const hasUnreadContent = isFragment || includesContent(text, blocks)
  const shared = findSharedNames(script, uses, hasUnreadContent ? "content" : "none", input.readBlock)
  const tableOf: ScriptContext["tableOf"] = ({ object, by, target }) => {
    const name = object === "dataextension" ? fixed(target.texts) : undefined
    return name === undefined ? undefined : input.table?.(name, by === "key" ? "key" : "name")
  }
  const found = runRules(SSJS_RULES, { script, uses, shared, runsIn: input.context, tableOf })
  // From the line of a syntax error on, the tree is a guess.
  const trustedEnd = script.error ? source.lastIndexOf("\n", script.error.offset) : Infinity
  return {
    diagnostics: found
      .filter(({ rule, span }) => rule === syntax.id || (span?.end ?? 0) <= trustedEnd)
      .sort((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0)),
    notChecked: [
      ...(script.error ? [AFTER_SYNTAX_ERROR] : []),
      ...(shared.unread === "none" ? [] : [UNREAD_CODE]),
      ...(uses.some(({ target }) => fixed(target.texts) === undefined) ? [RUN_TIME_NAMES] : []),
    ],
  }
}

/** Checks a script, or the server scripts of one email or page. It never throws. */
export const checkSsjs = (input: SsjsInput): SsjsVerdict => {
  const source = input.blocks ? joinBlocks(input.text, input.blocks) : input.text
  if (source.trim() === "") return { diagnostics: [], notChecked: [] }
  try {
    if (!hasTooManyWords(source)) return checkScript(source, input)
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof SyntaxError)) throw error
  }
  return { diagnostics: [], notChecked: [PAST_LIMITS] }
}
