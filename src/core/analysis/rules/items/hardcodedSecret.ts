import { decodeText } from "../../../base/text/decode.ts"
import { lineFinder } from "../../../base/text/lines.ts"
import { bytesMayHoldSecret } from "../../../base/text/mask.ts"
import { findSecrets } from "../../../lang/secrets/secrets.ts"
import { isProblem } from "../../../project/items/build.ts"
import { filesToInspect, type ItemContext, type ItemReport, type ItemRule } from "../context.ts"

/** One report for all the secrets of a file. */
const reportSecrets = (path: string, text: string): Array<ItemReport> => {
  const secrets = findSecrets(path, text)
    .filter(({ isLikely }) => isLikely)
    .sort((a, b) => a.start - b.start)
  const lineAt = lineFinder(text)
  const lines = new Set(secrets.map(({ start }) => lineAt(start))).size
  const message = `This looks like a password, key or token${lines > 1 ? `. The file has such values on ${lines} lines` : ""}.`
  return secrets.slice(0, 1).map(({ start, end }) => ({ message, path, span: { start, end } }))
}

const secretsIn = (context: ItemContext): Array<ItemReport> =>
  filesToInspect(context).flatMap((file) => {
    const bytes = context.read(file)
    if (isProblem(bytes) || !bytesMayHoldSecret(bytes)) return []
    return reportSecrets(file.path, decodeText(bytes))
  })

export const hardcodedSecret: ItemRule = {
  id: "hardcoded-secret",
  severity: "warning",
  finds: "A password, client secret, API key or token is written into code or JSON. The value is never shown.",
  fix: "Replace the secret at its source, since git keeps the old one. Keep the new one in Key Management or an encrypted field.",
  check: secretsIn,
}
