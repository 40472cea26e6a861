import * as fc from "fast-check"
import { expect, it } from "vitest"
import { quoteArgument } from "../../../../../src/core/mcdev/command/format.ts"
import { withLineSplit } from "../../../../../src/core/mcdev/command/line.ts"

it("splits a line, with or without the program's name, and keeps further arguments", () => {
  const args = ["Retail/DEV", "-m", "query:Big spenders", "query:a$b", "--purge"]
  const line = `deploy Retail/DEV -m "query:Big spenders" 'query:a$b'`
  for (const command of [line, ` mcdev  ${line}\n`]) {
    expect(withLineSplit({ command, args: ["--purge"] })).toEqual({ command: "deploy", args })
  }
})

it.each([
  "deploy",
  "deploy A && mcdev delete B",
  "deploy A; x",
  "deploy $BU",
  'deploy "A',
  "deploy 'a''b'",
  'deploy a"b c"',
])("leaves %s as it is", (command) => expect(withLineSplit({ command })).toEqual({ command }))

it.each(["linux", "win32"])("never takes a line that we suggest on %s for other arguments", (platform) => {
  const token = fc.string({ unit: fc.constantFrom(..."ab \"'\u2019$`\\!%;,:-\n") })
  fc.assert(
    fc.property(fc.array(token, { minLength: 1, maxLength: 3 }), (args) => {
      const command = `mcdev deploy ${args.map((one) => quoteArgument(one, platform)).join(" ")}`
      const isCommon = args.every((one) => !/['\u2019]/.test(one))
      expect(isCommon ? [{ command: "deploy", args }] : [{ command: "deploy", args }, { command }]).toContainEqual(
        withLineSplit({ command }),
      )
    }),
    { numRuns: 2000 },
  )
})
