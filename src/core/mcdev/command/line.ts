// The other tools suggest commands as lines, so the tools that run and preview a command take such a line too.

/** One argument, as `quoteArgument` writes it on every system. No shell would act on any part of it. */
const ARGUMENT = /(?:([^\s"'$`\\;&|<>()]+)|"([^"$`]*)(?<!\\)"|'([^'\u2018-\u201B]*)')(?:\s+|$)/gy

/**
 * Gives a request whose `command` is a whole line with the name and the arguments apart. A line that shells would read
 * in different ways stays as it is, and is then refused as an unknown command.
 */
export const withLineSplit = <Request extends { command: string; args?: ReadonlyArray<string> | undefined }>(
  request: Request,
): Request => {
  const line = request.command.trim()
  const matches = [...line.matchAll(ARGUMENT)]
  if (matches.length < 2 || matches.map(([written]) => written).join("") !== line) return request
  const tokens = matches.map(
    ([, bare, inDoubleQuotes, inSingleQuotes]) => bare ?? inDoubleQuotes ?? inSingleQuotes ?? "",
  )
  const [command = "", ...args] = tokens[0] === "mcdev" ? tokens.slice(1) : tokens
  return { ...request, command, args: [...args, ...(request.args ?? [])] }
}
