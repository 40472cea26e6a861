// A first look at the bytes of a file, which tells for nearly all that no rule needs to read them.
import { crc32 } from "node:zlib"
import { isUtf8Text } from "../../base/text/decode.ts"
import { bytesMayHoldSecret } from "../../base/text/mask.ts"
import type { ItemFile } from "../../project/layout/itemFiles.ts"
import { fileMayHoldCode, jsonMayHoldCode } from "./content/mayHoldCode.ts"
import { mayBeDamaged } from "./damage.ts"

export interface FileScreening {
  /** It is UTF-8 text, and shows no sign of damage or of a secret. */
  readonly isSound: boolean
  readonly mayHoldCode: boolean
}

/** For a file that cannot be read. The rules say why. */
export const UNSCREENED: FileScreening = { isSound: false, mayHoldCode: true }

const isSound = (bytes: Buffer): boolean => isUtf8Text(bytes) && !mayBeDamaged(bytes) && !bytesMayHoldSecret(bytes)

/** A template or block that an asset places brings code of its own. */
const placesAssets = (json: Buffer): boolean => json.includes("r__asset_key")

/** `asset` and `settings` are the JSON of an asset and of any other item. */
export type FileKind = "code" | "asset" | "settings"

export const kindOfFile = ({ role, metadataType }: ItemFile): FileKind =>
  role === "code" ? role : metadataType === "asset" ? "asset" : "settings"

/** Screens the JSON and code files of items. It keeps nothing of the bytes, so they may be in a borrowed Buffer. */
export const makeScreener = (): ((bytes: Buffer, kind: FileKind) => FileScreening) => {
  const screened = new Map<number, FileScreening>()
  return (bytes, kind) => {
    // No two JSON files are equal, as each holds its key.
    if (kind !== "code")
      return {
        isSound: isSound(bytes),
        mayHoldCode: jsonMayHoldCode(bytes) || (kind === "asset" && placesAssets(bytes)),
      }
    // Most code files are copies. A stronger hash would take as long as screening them. Two different files of one
    // length share a checksum once in four billion times, and the deploy check does not rely on screening.
    const content = crc32(bytes) + (bytes.length % 2 ** 21) * 2 ** 32
    const screening = screened.get(content) ?? { isSound: isSound(bytes), mayHoldCode: fileMayHoldCode(bytes) }
    screened.set(content, screening)
    return screening
  }
}
