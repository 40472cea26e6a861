import { isBareScript, parseContent } from "../../../lang/ampscript/parse.ts"
import { INCLUDES_CONTENT } from "../../../lang/markup/marks.ts"
import type { SsjsInput } from "../../../lang/ssjs/check.ts"
import { joinBlocks } from "../../../lang/ssjs/script.ts"
import type { Graph } from "../../../project/graph/graph.ts"
import type { Holder } from "../../../project/graph/resolve.ts"
import type { ReadFile } from "../../../project/items/build.ts"
import { codeFilesOf, type Item } from "../../../project/items/item.ts"
import { textOf } from "../../../project/items/readFiles.ts"
import { callReference } from "../../../project/references/code/calls.ts"
import type { Usage } from "../../../project/references/code/functions.ts"

/** The project's data extensions and blocks, as the SSJS of one business unit reaches them. */
export const projectAccess = (graph: Graph, from: Holder, read: ReadFile): Pick<SsjsInput, "table" | "readBlock"> => {
  const find = (usage: Usage, name: string): Item | undefined => {
    const site = { origin: "ssjs", via: "ContentBlock", line: 1 } as const
    const reference = callReference(usage, { texts: [name], source: name, line: 1 }, site)
    const resolution = reference && graph.resolve(from, reference)
    return resolution?.status === "found" ? resolution.target : undefined
  }
  return {
    table: (name, by) => {
      const table = find({ type: "dataExtension", by, access: "writes" }, name)
      return table?.fields && { name: table.name, fields: table.fields }
    },
    readBlock: (by, name) => {
      const item = find({ type: "asset", by, access: "embeds" }, name)
      if (item === undefined) return undefined
      const files = codeFilesOf(item).map(({ path, extension }) => {
        const text = textOf({ item, read }, path)
        return parseContent(text, isBareScript(extension, text))
      })
      // What the block's own AMPscript includes is not followed, so such a block counts as unread.
      const includesMore = files.some(({ calls }) => calls.some(({ name }) => INCLUDES_CONTENT.test(name)))
      if (files.length === 0 || includesMore) return undefined
      return files
        .map(({ text, scripts }) =>
          joinBlocks(
            text,
            scripts.map(({ code }) => code),
          ),
        )
        .join("\n")
    },
  }
}
