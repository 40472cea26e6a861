/** Before mcdev 8 or 9 deploys an asset, it looks for its blocks and template among the target's own assets alone. */
import { memoize } from "../../base/collections.ts"
import { lineFinder } from "../../base/text/lines.ts"
import type { Link } from "../../project/graph/graph.ts"
import { codeFilesOf, type ItemReference } from "../../project/items/item.ts"
import { textOf } from "../../project/items/readFiles.ts"
import type { ItemContext } from "./context.ts"
import { writtenBy } from "./projectFormat.ts"

type AssetContext = Pick<ItemContext, "project" | "item" | "read">

const isSearched = ({ project, item }: AssetContext): boolean =>
  item.metadataType === "asset" && [8, 9].includes(writtenBy(project))

export const looksForBlocks = (context: ItemContext): boolean => context.sent !== undefined && isSearched(context)

/** mcdev's own pattern sees only a call with one argument that consists of plain characters. */
const CHECKED_CALL = /(ContentBlockBy(?:Key|Name))\(\s*["']([\w ./\\()-]+)["']\s*\)/gi

/** The calls whose blocks mcdev must find. It searches the text of the code files, so calls in comments count too. */
export const blockCallsOf = (context: AssetContext): Array<ItemReference> =>
  (isSearched(context) ? codeFilesOf(context.item) : []).flatMap(({ path }) => {
    const text = textOf(context, path)
    const lineAt = lineFinder(text)
    return Array.from(text.matchAll(CHECKED_CALL), ({ 1: via = "", 2: name = "", index }): ItemReference => {
      const target = {
        type: "asset",
        by: /key$/i.test(via) ? "key" : "path",
        value: name.replace(/\\+/g, "/"),
      } as const
      return { ...target, access: "embeds", origin: "ampscript", via, path, line: lineAt(index) }
    })
  })

/** mcdev knows the folders of the assets that it sends, and not those of the target's, so only these have a path. */
export const needsSameDeploy = ({ by }: ItemReference): boolean => by === "path"

const checkedCalls = memoize(blockCallsOf)

const isSameCall = (one: ItemReference, other: ItemReference): boolean =>
  one.type === other.type && one.path === other.path && one.value === other.value

/** Whether mcdev skips the asset unless it finds this link's target. */
export const needsOwnAsset = (context: ItemContext, { reference }: Link): boolean =>
  looksForBlocks(context) &&
  (reference.via === "r__asset_key" || checkedCalls(context).some((call) => isSameCall(call, reference)))

/** The calls that mcdev follows although they never run. */
export const idleCalls = (context: ItemContext): Array<Link> =>
  (looksForBlocks(context) ? checkedCalls(context) : [])
    .filter((call) => !context.item.references.some((reference) => isSameCall(call, reference)))
    .map((reference) => ({ from: context.item, reference, resolution: context.graph.resolve(context.item, reference) }))
