import { isUtf8 } from "node:buffer"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"

/** A file's text: UTF-8, or UTF-16 where a byte order mark says so. The mark itself is dropped. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8")

/** UTF-16 without a byte order mark is valid UTF-8 too, but full of zero bytes. */
export const isUtf8Text = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0)
