import { memoize } from "../../../base/collections.ts"
import type { Report } from "../../../base/rule.ts"
import { quoted } from "../../../base/text/wording.ts"
import { parseDate } from "../../dotnet/parseDate.ts"
import { fixed } from "../../texts.ts"
import { type AmpscriptFunction, type Parameter, parameterAt } from "../catalog.ts"
import type { Call, Expression } from "../syntax.ts"
import type { AmpscriptRule, RuleContext } from "./context.ts"

const SALESFORCE_OPERATORS = /^\s*(?:=|!=|<>|[<>]=?|like|(?:not )?in|includes|excludes)\s*$/i
const TAKES_NAME = /^(?:AttributeValue|RequestParameter|QueryParameter)$/
const ENCODINGS = /^(?:utf|(?:us-)?ascii|iso|unicode|windows|latin|shift|euc|gb|big5|koi)/i

/** Why the platform refuses a literal for a parameter. */
const describeRefusal = (value: string, { name, type, choices }: Parameter): string | undefined => {
  if (choices)
    return choices.some((choice) => choice.toLowerCase() === value.toLowerCase())
      ? undefined
      : `one of ${choices.join(", ")}`
  if (type === "number" && !/\d/.test(value) && value !== "") return "a number"
  if (type === "integer" && !/^\s*[-+]?\d+\s*$/.test(value)) return "a whole number"
  // The platform reads more forms than we do, so only a text in one of the common forms, or without a digit, is judged.
  if (
    type === "date" &&
    /^(?:\D*|[\d/.-]+)$/.test(value) &&
    !/^\d\d?[/.-]\d\d?$/.test(value) &&
    parseDate(value) === undefined
  ) {
    return "a date such as 2026-12-31 or 12/31/2026"
  }
  if (type === "output") return value === "" ? undefined : "a variable to put the result in"
  if (name === "operator" && !SALESFORCE_OPERATORS.test(value)) return "one of =, !=, <, <=, > and >="
  if (name === "culture" && !/^(?:[a-z]{2,3}(?:[-_]\w+)*)?$/i.test(value.trim())) return "a code such as de-DE"
  if (name === "encoding" && !ENCODINGS.test(value)) return "an encoding such as UTF-8"
  return undefined
}

/** .NET has groups and escapes that JavaScript lacks, so only brackets that do not pair are judged. */
const hasUnpairedBrackets = (pattern: string): boolean => {
  const rest = pattern.replace(/\\[^]|\[\^?\]?(?:\\[^]|[^\\\]]){0,200}\]/g, "")
  return rest.includes("[") || rest.split("(").length !== rest.split(")").length
}

type Pitfall = (value: string, args: Call["args"]) => Omit<Report, "span"> | false

const warning = (message: string, fix: string): Omit<Report, "span"> => ({ severity: "warning", message, fix })

const withoutScheme: Pitfall = (value) =>
  /^[\w-]*[./]/.test(value) && warning("The address does not start with https://.", "Give the whole address.")

/** Literals that are wrong for one function, by its name and the name of its parameter. */
const PITFALLS: Readonly<Record<string, Pitfall>> = {
  "Row position": (value) =>
    Number(value) < 1 && { message: "Rows are counted from 1.", fix: "Use 1 for the first row." },
  "Substring length": (value) =>
    Number(value) < 0 && { message: "Substring fails on a negative length.", fix: "Give a length of 0 or more." },
  "Divide divisor": (value) => Number(value) === 0 && warning("Dividing by zero shows ∞.", "Use another divisor."),
  "Mod divisor": (value) => Number(value) === 0 && warning("Dividing by zero shows NaN.", "Use another divisor."),
  "AttributeValue name": (value) =>
    value === ""
      ? { message: "AttributeValue fails on an empty name.", fix: "Name an attribute." }
      : /^(?:@|%%)/.test(value) &&
        warning(`No attribute is called ${quoted(value)}.`, "Give the attribute's name alone."),
  "v value": (value) =>
    /^@\w+$/.test(value) && warning(`v shows the text ${value}, not the variable's value.`, "Remove the quotes."),
  "Empty value": (value) =>
    /^@\w+$/.test(value) && warning(`Empty tests the text ${value}, not the variable.`, "Remove the quotes."),
  "HTTPGet url": withoutScheme,
  "HTTPPost url": withoutScheme,
  "HTTPPost2 url": withoutScheme,
  "Format kind": (value) =>
    /^number$/i.test(value) && warning('Format is known to fail on the kind "Number".', 'Pass "" in its place.'),
  "FormatDate datePattern": (value) =>
    /h:mm/i.test(value) &&
    warning(
      "In FormatDate's date pattern, mm is the month and not the minutes.",
      "Pass the time pattern as the third argument.",
    ),
  "RegExMatch pattern": (value, args) =>
    args.length <= 3 &&
    !value.includes("#") &&
    hasUnpairedBrackets(value) && {
      message: "The brackets of the regular expression do not pair up.",
      fix: "Close the bracket, or put a backslash before it.",
    },
}

const pitfallsOf = memoize(
  ({ name, parameters }: AmpscriptFunction) => new Map(parameters.map((one) => [one, PITFALLS[`${name} ${one.name}`]])),
)

const takesName = ({ name, choices }: Parameter, known: AmpscriptFunction): boolean =>
  choices !== undefined || /^(?:table|field|keyField|returnField)$/.test(name) || TAKES_NAME.test(known.name)

const checkArgument = (
  argument: Expression,
  parameter: Parameter,
  call: Call,
  known: AmpscriptFunction,
): Omit<Report, "span"> | false => {
  if (
    parameter.name === "call" &&
    ["string", "variable", "attribute"].includes(argument.kind) &&
    !(argument.kind === "string" && argument.value === "")
  ) {
    const edits = [
      { start: argument.start, end: argument.start, newText: "v(" },
      { start: argument.end, end: argument.end, newText: ")" },
    ]
    return { ...warning(`${known.name} writes only the result of a function call.`, "Wrap the value in v()."), edits }
  }
  if (argument.kind === "attribute" && argument.nameSpan.start === argument.start && takesName(parameter, known)) {
    return warning(
      `Without quotes, ${argument.name} is the value of an attribute and not a name.`,
      `Write "${argument.name}".`,
    )
  }
  if (argument.kind !== "string" && argument.kind !== "number") return false
  // Some functions replace a personalization string in quotes before they use the text.
  const wanted = argument.value.includes("%%") ? undefined : describeRefusal(argument.value, parameter)
  if (wanted === undefined) return pitfallsOf(known).get(parameter)?.(argument.value, call.args) ?? false
  const message = `The ${parameter.name} of ${known.name} must be ${wanted}, and is ${quoted(argument.value)}.`
  return {
    message,
    fix: `Write ${known.signature}.`,
    severity: parameter.type === "output" || parameter.name === "culture" ? "warning" : "error",
  }
}

/** These work on text as it is, which may well start with an @. */
const TAKES_ANY_TEXT = /^(?:Concat|Replace|ReplaceList|IndexOf|RegExMatch|BuildRowsetFromString)$/

/** A variable that is passed in quotes, or that carries a word which the parameter does not take. */
const checkVariable = (
  argument: Expression,
  parameter: Parameter,
  known: AmpscriptFunction,
  { content, flow }: RuleContext,
): Omit<Report, "span"> | false => {
  if (argument.kind === "string") {
    const isVariable = content.assignments.has(argument.value.toLowerCase()) && !TAKES_ANY_TEXT.test(known.name)
    return (
      isVariable &&
      warning(`${known.name} gets the text ${argument.value}, not the variable's value.`, "Remove the quotes.")
    )
  }
  const value = argument.kind === "variable" && parameter.choices ? fixed(flow.texts(argument)) : undefined
  const wanted = value ? describeRefusal(value, parameter) : undefined
  return (
    wanted !== undefined &&
    warning(
      `The ${parameter.name} of ${known.name} must be ${wanted}, and is ${quoted(value)}.`,
      "Correct the variable.",
    )
  )
}

export const argumentValue: AmpscriptRule = {
  id: "ampscript-argument-value",
  severity: "error",
  finds: "An AMPscript function gets a literal that it refuses or misreads, such as an unknown date unit or row 0.",
  fix: "Pass a value that the function takes.",
  *check(context) {
    for (const { call, known } of context.calls) {
      // Where the count is wrong, the arguments may not be what their positions say.
      if (call.args.length < known.minArgs) continue
      let position = 0
      for (const argument of call.args) {
        const parameter = parameterAt(known, position++)
        const report =
          parameter &&
          (checkArgument(argument, parameter, call, known) || checkVariable(argument, parameter, known, context))
        if (report) yield { ...report, span: { start: argument.start, end: argument.end } }
      }
    }
  },
}
