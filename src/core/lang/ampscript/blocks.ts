// Finds the content blocks that AMPscript calls, since they run with the caller's variables.
import { INCLUDES_CONTENT } from "../markup/marks.ts"
import { fixed } from "../texts.ts"
import { flowOf } from "./flow.ts"
import { parseContent } from "./parse.ts"
import type { Call, Content } from "./syntax.ts"

/** Gives the block that a function such as `ContentBlockByKey` names, if it is on disk. */
export type FindBlock = (functionName: string, name: string) => Content | undefined

/** A block that content calls, directly or through other blocks. */
export interface CalledBlock {
  /** The call in the outermost content that leads to it. */
  readonly call: Call
  readonly content: Content
}

export interface CalledBlocks {
  readonly blocks: ReadonlyArray<CalledBlock>
  /** False where content runs that cannot be read, such as a block that is not on disk. */
  readonly isComplete: boolean
}

const RUNS_CONTENT = /^(?:contentblockby|contentarea|treatascontent|getportfolioitem)/i
const MAX_BLOCKS = 500

export const findCalledBlocks = (root: Content, findBlock: FindBlock | undefined): CalledBlocks => {
  const found = new Map<Content, Call>()
  let isComplete = true
  const visit = (content: Content, outermost?: Call): void => {
    const { text, scripts, calls } = content
    if (scripts.some(({ start, end }) => INCLUDES_CONTENT.test(text.slice(start, end)))) isComplete = false
    for (const call of calls) {
      if (!RUNS_CONTENT.test(call.name)) continue
      const isText = /^treat/i.test(call.name)
      const argument = isText ? call.args.at(Math.min(1, call.args.length - 1)) : call.args[0]
      const name = argument && found.size < MAX_BLOCKS ? fixed(flowOf(content).texts(argument)) : undefined
      const block = name === undefined ? undefined : isText ? parseContent(name) : findBlock?.(call.name, name)
      if (block === undefined) isComplete = false
      else if (block !== root && !found.has(block)) {
        found.set(block, outermost ?? call)
        visit(block, outermost ?? call)
      }
    }
  }
  visit(root)
  return { blocks: Array.from(found, ([content, call]) => ({ call, content })), isComplete }
}
