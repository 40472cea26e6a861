import { isUtf16 } from "../../../base/text/utf16.ts"

const PERCENT_SIGNS = Buffer.from("%%")
const OTHER_CODE = /runat|<ctrl:|%25%25|\bset\s+@|\bendif\b(?!\])/i

/** False for text with no sign of AMPscript or a server script, whole or broken. */
export const textMayHoldCode = (text: string): boolean => text.includes("%%") || OTHER_CODE.test(text)

/** Most files are plain HTML. They are passed over as bytes, which spares decoding and parsing them. */
export const fileMayHoldCode = (bytes: Buffer): boolean =>
  bytes.includes(PERCENT_SIGNS) ||
  isUtf16(bytes) ||
  ((bytes.includes("(") || bytes.includes("@") || bytes.includes("%25")) && OTHER_CODE.test(bytes.toString("latin1")))

/** An exclusion script is code without any marks, and JSON can spell the signs of other code with escapes. */
const CODE_IN_JSON = /exclusionfilter"\s*:\s*"[^"]|\\u00[23]|\\[nrt]/i

export const jsonMayHoldCode = (bytes: Buffer): boolean => {
  const text = bytes.toString("latin1")
  return isUtf16(bytes) || CODE_IN_JSON.test(text) || textMayHoldCode(text)
}
