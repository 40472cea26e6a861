import { isUtf8Text } from "../../../base/text/decode.ts"
import { isProblem } from "../../../project/items/build.ts"
import type { ItemFile } from "../../../project/layout/itemFiles.ts"
import { filesToInspect, type ItemContext, type ItemReport, type ItemRule } from "../context.ts"
import { findDamage, isBlank, isPointer, POINTER } from "../damage.ts"
import { isOlderFormat } from "../projectFormat.ts"

/** An email's preheader, its text version and the block in a slot are empty where the author left them so. */
const isOptionalPart = ({ path, stem }: ItemFile): boolean =>
  path.includes("/blocks/") || /^views\.(?:text|preheader)\./.test(stem)

/** An empty file that the author may have meant matters only in the deploy that empties it. */
const reportBlank = ({ project, sent }: ItemContext, file: ItemFile): ItemReport | undefined => {
  const mayBeMeant = isOptionalPart(file) || (file.metadataType === "asset" && isOlderFormat(project))
  return sent || !mayBeMeant ? { message: "The file is empty.", isNeverExcused: !mayBeMeant } : undefined
}

const damageIn = (context: ItemContext, file: ItemFile): ItemReport | undefined => {
  const bytes = context.read(file)
  if (isProblem(bytes)) return undefined
  if (file.role === "attachment") return isPointer(bytes) ? POINTER : undefined
  if (isBlank(bytes)) return reportBlank(context, file)
  // The rule about encodings reports the rest.
  return isUtf8Text(bytes) ? findDamage(bytes) : undefined
}

export const damagedFile: ItemRule = {
  id: "damaged-file",
  severity: "error",
  finds:
    "A file holds merge conflict markers or U+FFFD (a lost character), is a git-lfs pointer, or is empty. mcdev would send it as it is.",
  fix: "Take the file back from git, or retrieve the item again.",
  *check(context) {
    const { item, sent } = context
    // Uploads are large, and matter only when they are sent.
    const uploads = sent ? item.files.companions.filter(({ role }) => role === "attachment") : []
    for (const file of [...filesToInspect(context), ...uploads]) {
      const damage = damageIn(context, file)
      if (damage) yield { ...damage, path: file.path, sameFaultAs: damage.isNeverExcused ? file.path : undefined }
    }
  },
}
