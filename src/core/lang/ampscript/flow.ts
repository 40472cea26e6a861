// Follows values through variables, for the references and the rules alike.
import { memoizeBriefly } from "../../base/collections.ts"
import { countLeading } from "../../base/text/lines.ts"
import { ANY_TEXT, concatenated, either, MAX_HOPS, ofVariable, textOf, type Texts } from "../texts.ts"
import { findFunction, parameterAt } from "./catalog.ts"
import { type Call, type Content, type Expression, isCallOf } from "./syntax.ts"

/** The functions that leave a name as good as it was. */
const KEEPS_NAME = /^(v|trim|lowercase|uppercase)$/i
const SET_BY_SCRIPT = /Variable\.SetValue\(\s*(?:["']@?([^"']+)["']\s*,)?/gi

/** AMPscript has no literal for "no value", so a variable that is never set stands in. `@@ExecCtx` is built in. */
export const isMeantEmpty = (name: string): boolean => /^@(?:@|null|nil|none|nothing|empty|blank)/.test(name)

/** The variables that a server script sets, with `undefined` for one whose name is built at run time. */
export const variablesSetInScript = (code: string): Array<string | undefined> =>
  Array.from(code.matchAll(SET_BY_SCRIPT), ([, name]) => name && `@${name.toLowerCase()}`)

export const variablesSetByScripts = ({ text, scripts }: Content): Array<string | undefined> =>
  scripts.flatMap(({ code }) => variablesSetInScript(text.slice(code.start, code.end)))

/** The variables that functions such as HTTPPost fill. */
export const outputVariables = ({ calls }: Content): Array<string> =>
  calls.flatMap(({ name, args }) => {
    const known = findFunction(name)
    return args.flatMap((argument, position) =>
      argument.kind === "variable" && (known === undefined || parameterAt(known, position)?.type === "output")
        ? argument.name
        : [],
    )
  })

export interface Origin {
  readonly call: Call
  /** False when a variable on the way has other values too. */
  readonly isCertain: boolean
}

export class Flow {
  readonly #assignments: Content["assignments"]
  readonly #texts = new Map<string, Texts>()

  constructor(content: Content) {
    this.#assignments = content.assignments
    for (const name of variablesSetByScripts(content)) if (name) this.#texts.set(name, ANY_TEXT)
  }

  /** The texts that an expression can have, through variables, Concat and IIf. */
  texts(expression: Expression, hops: number = 0): Texts {
    if (expression.kind === "string" || expression.kind === "number") return textOf(expression.value)
    if (hops > MAX_HOPS) return ANY_TEXT
    const each = (parts: ReadonlyArray<Expression> = []): Array<Texts> =>
      parts.map((part) => this.texts(part, hops + 1))
    if (expression.kind === "call") {
      if (isCallOf(expression, "concat")) return each(expression.args).reduce(concatenated, [""])
      if (isCallOf(expression, "iif")) return either(each(expression.args.slice(1)))
      return KEEPS_NAME.test(expression.name) ? either(each(expression.args)) : ANY_TEXT
    }
    if (expression.kind !== "variable") return ANY_TEXT
    const { name } = expression
    if (!this.#texts.has(name)) {
      // Unknown while it is worked out, so a variable built from itself stays unknown.
      this.#texts.set(name, ANY_TEXT)
      this.#texts.set(name, ofVariable(each(this.#assignments.get(name))))
    }
    return this.#texts.get(name) ?? ANY_TEXT
  }

  /** Follows variables, each by its last value so far, to the expression that gave the value. */
  source(start: Expression | undefined): { readonly expression: Expression; readonly isCertain: boolean } | undefined {
    let isCertain = true
    for (let expression = start, hops = 0; expression !== undefined && hops < MAX_HOPS; hops++) {
      if (expression.kind !== "variable") return { expression, isCertain }
      const offset: number = expression.start
      const values: ReadonlyArray<Expression> = this.#assignments.get(expression.name) ?? []
      isCertain &&= values.length === 1
      expression = values[countLeading(values, (value) => value.end <= offset) - 1]
    }
    return undefined
  }

  /** The call whose result an expression holds. For a row, that is the call that gave its rowset. */
  origin(start: Expression | undefined): Origin | undefined {
    const first = this.source(start)
    const last =
      first?.expression.kind === "call" && isCallOf(first.expression, "row")
        ? this.source(first.expression.args[0])
        : first
    if (first === undefined || last?.expression.kind !== "call") return undefined
    return { call: last.expression, isCertain: first.isCertain && last.isCertain }
  }
}

export const flowOf: (content: Content) => Flow = memoizeBriefly((content) => new Flow(content))
