import { decodeText } from "../../../base/text/decode.ts"
import { isProblem } from "../../../project/items/build.ts"
import type { ItemFile } from "../../../project/layout/itemFiles.ts"
import { filesToInspect, type ItemContext, type ItemReport, type ItemRule } from "../context.ts"
import { isOlderFormat } from "../projectFormat.ts"
import { isUtf8Text } from "./unsupportedEncoding.ts"

const LFS_POINTER = Buffer.from("version https://git-lfs.github.com/spec/")
/** Spelled out like this, the search skips seven characters at a time. */
const SEVEN_ANGLES = /[<>][<>][<>][<>][<>][<>][<>]/
/** Code that cleans up text names the character on purpose, alone between quotes. */
const LOST_CHARACTER = /(?<!["'])\uFFFD|\uFFFD(?!\\?["'])/
const LOST_CHARACTER_BYTES = Buffer.from("\uFFFD")

/** An email's preheader, its text version and the block in a slot are empty where the author left them so. */
const isOptionalPart = ({ path, stem }: ItemFile): boolean =>
  path.includes("/blocks/") || /^views\.(?:text|preheader)\./.test(stem)

/**
 * Where a merge conflict starts. A formatter may have indented the markers or joined their lines, and a user may have
 * removed some, so git's own label or any two of the three markers count.
 */
const findConflict = (text: string): number => {
  const markers = [/(?<!<)<{7} [^\s<]/, /(?<!\S)={7}(?!\S)/, /(?<!>)>{7} [^\s>]/].map((marker) => text.search(marker))
  const found = markers.filter((offset) => offset >= 0)
  return found.length > 1 ? Math.min(...found) : text.search(/(?<!<)<{7} (?:HEAD|Updated upstream)\b/)
}

const isPointer = (bytes: Buffer): boolean => LFS_POINTER.equals(bytes.subarray(0, LFS_POINTER.length))

const POINTER: ItemReport = {
  message: "The file is a git-lfs pointer, and not the content.",
  fix: "Run git lfs pull.",
  isNeverExcused: true,
}

/** The bytes are searched before any text is made, since nearly every file is sound. */
const findDamage = (bytes: Buffer): ItemReport | undefined => {
  if (isPointer(bytes)) return POINTER
  const conflict = SEVEN_ANGLES.test(bytes.toString("latin1")) ? findConflict(decodeText(bytes)) : -1
  if (conflict >= 0) {
    return {
      message: "The file holds the markers of a merge conflict.",
      fix: "Resolve the conflict, remove the markers, and build again if this file was built.",
      span: { start: conflict, end: conflict + 7 },
      isNeverExcused: true,
    }
  }
  const lost = bytes.includes(LOST_CHARACTER_BYTES) ? decodeText(bytes).search(LOST_CHARACTER) : -1
  if (lost < 0) return undefined
  return {
    message:
      "The file holds U+FFFD, which stands for a character that was lost when text was read in the wrong encoding.",
    fix: "Type the character again. If this file was built, save its source as UTF-8 and build again.",
    span: { start: lost, end: lost + 1 },
  }
}

const isBlank = (bytes: Buffer): boolean => bytes.length < 16 && decodeText(bytes).trim() === ""

export const mayBeDamaged = (bytes: Buffer): boolean => isBlank(bytes) || findDamage(bytes) !== undefined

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
