import { decodeText, isUtf8Text } from "../../../base/text/decode.ts"
import { isUtf16 } from "../../../base/text/utf16.ts"
import { isProblem } from "../../../project/items/build.ts"
import { filesToInspect, type ItemRule } from "../context.ts"

export const unsupportedEncoding: ItemRule = {
  id: "unsupported-encoding",
  severity: "error",
  finds: "A file is not UTF-8, but for example Windows-1252, or UTF-16 as Windows PowerShell writes it.",
  fix: "Save it as UTF-8.",
  *check(context) {
    for (const file of filesToInspect(context)) {
      const bytes = context.read(file)
      if (isProblem(bytes) || isUtf8Text(bytes)) continue
      const place = { path: file.path, sameFaultAs: file.path, isNeverExcused: true }
      if (isUtf16(bytes) || bytes.includes(0)) {
        yield { ...place, message: "The file is UTF-16 or no text at all, and mcdev reads only UTF-8." }
        continue
      }
      const start = decodeText(bytes).indexOf("\uFFFD")
      const message = "The file is not UTF-8, so mcdev would send U+FFFD in place of characters such as this one."
      yield { ...place, message, span: { start, end: start + 1 } }
    }
  },
}
