// The signs of damage in a file's bytes.
import { decodeText } from "../../base/text/decode.ts"
import type { ItemReport } from "./context.ts"

const LFS_POINTER = Buffer.from("version https://git-lfs.github.com/spec/")
/** Spelled out like this, the search skips seven characters at a time. */
const SEVEN_ANGLES = /[<>][<>][<>][<>][<>][<>][<>]/
/** Code that cleans up text names the character on purpose, alone between quotes. */
const LOST_CHARACTER = /(?<!["'])\uFFFD|\uFFFD(?!\\?["'])/
const LOST_CHARACTER_BYTES = Buffer.from("\uFFFD")

/**
 * Where a merge conflict starts. A formatter may have indented the markers or joined their lines, and a user may have
 * removed some, so git's own label or any two of the three markers count.
 */
const findConflict = (text: string): number => {
  const markers = [/(?<!<)<{7} [^\s<]/, /(?<!\S)={7}(?!\S)/, /(?<!>)>{7} [^\s>]/].map((marker) => text.search(marker))
  const found = markers.filter((offset) => offset >= 0)
  return found.length > 1 ? Math.min(...found) : text.search(/(?<!<)<{7} (?:HEAD|Updated upstream)\b/)
}

export const isPointer = (bytes: Buffer): boolean => LFS_POINTER.equals(bytes.subarray(0, LFS_POINTER.length))

export const POINTER: ItemReport = {
  message: "The file is a git-lfs pointer, and not the content.",
  fix: "Run git lfs pull.",
  isNeverExcused: true,
}

/** The bytes are searched before any text is made, since nearly every file is sound. */
export const findDamage = (bytes: Buffer): ItemReport | undefined => {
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

export const isBlank = (bytes: Buffer): boolean => bytes.length < 16 && decodeText(bytes).trim() === ""

export const mayBeDamaged = (bytes: Buffer): boolean => isBlank(bytes) || findDamage(bytes) !== undefined
