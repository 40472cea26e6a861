// What the AMPscript rules look at. A rule is one file beside this one, listed in `index.ts`.
import type { Rule } from "../../../base/rule.ts"
import type { Table } from "../../table.ts"
import type { CalledBlocks } from "../blocks.ts"
import type { AmpscriptFunction } from "../catalog.ts"
import type { Flow } from "../flow.ts"
import type { Call, Content, ContentContext, Statement } from "../syntax.ts"
import type { TableUse } from "../tableUses.ts"

/** What else runs with the content, and shares its variables. */
export interface Surroundings extends CalledBlocks {
  /** The other parts of the same message, and their blocks. */
  readonly others: ReadonlyArray<Content>
}

export interface RuleContext {
  readonly content: Content
  readonly flow: Flow
  /** All statements in the order of the text, also the nested ones. */
  readonly statements: ReadonlyArray<Statement>
  /** The calls of functions that exist, but for those in code with a syntax error. */
  readonly calls: ReadonlyArray<{ readonly call: Call; readonly known: AmpscriptFunction }>
  readonly runsIn: ContentContext | undefined
  /** Set where an IF or FOR may go on in the block that follows this one in a slot. */
  readonly mayContinue: boolean
  readonly surroundings: Surroundings
  /** The uses of those tables whose fields are known. */
  readonly tables: ReadonlyArray<{ readonly use: TableUse; readonly table: Table }>
}

export type AmpscriptRule = Rule<RuleContext>
