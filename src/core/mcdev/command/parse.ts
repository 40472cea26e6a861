// This folder turns a command line into a plan: what it reaches, which grants it needs, and which files it puts at stake.
// Parsing comes first, and plan.ts puts the steps together.
import * as Result from "effect/Result"
import yargsParser from "yargs-parser"
import { nearest, nearestOrAll } from "../../base/text/nearest.ts"
import { commands, findCommand, globalOptions } from "../../project/catalog/commands.ts"
import { type Command, type CommandOption, MAJORS, type McdevMajor } from "../../project/catalog/model.ts"
import { CommandRefused, invalidArguments } from "./errors.ts"

export type OptionValue = boolean | string | ReadonlyArray<string>

export interface ParsedCommand {
  readonly command: Command
  /** Positionals and options by their full names. A field of an option is an entry of its own: `like.key`. */
  readonly values: ReadonlyMap<string, OptionValue>
}

type Parsing<Value> = Result.Result<Value, CommandRefused>

export const isOn = ({ values }: ParsedCommand, name: string): boolean => Boolean(values.get(name))

export const textOf = ({ values }: ParsedCommand, name: string): string | undefined => {
  const value = values.get(name)
  return typeof value === "string" ? value : undefined
}

export const listOf = ({ values }: ParsedCommand, name: string): ReadonlyArray<string> => {
  const value = values.get(name)
  return typeof value === "object" ? value : []
}

/** Room for hundreds of keys, and below what Windows takes as a command line. */
const MAX_CHARACTERS = 20_000

/** yargs needs quadratic time in the number of options. This limits no selection, as one `-m` takes any number of items. */
const MAX_OPTIONS = 500

/** Counts options as yargs does, for which `-abc` is three. */
const optionsIn = (arg: string): number => (arg.startsWith("--") ? 1 : (/^-([^=]*)/.exec(arg)?.[1]?.length ?? 0))

/** The options that take fields, as in `--like.key`. */
const WITH_FIELDS = ["like", "skipInteraction"]

/** mcdev leaves many switches untyped, and two options that it reads as text. */
export const isSwitch = ({ name, type }: CommandOption): boolean =>
  type === "boolean" || (type === "any" && name !== "fixShared" && name !== "api")

/** mcdev's own checks beyond the declarations: each of these commands needs one of two things. */
const ONE_OF: ReadonlyArray<readonly [names: ReadonlyArray<string>, commands: ReadonlyArray<string>]> = [
  [
    ["MARKET", "market"],
    ["buildTemplate", "buildDefinition"],
  ],
  [
    ["TYPE", "metadata"],
    ["execute", "schedule", "pause", "stop", "fixKeys"],
  ],
]

export const resolveCommand = (nameOrAlias: string, major: McdevMajor): Parsing<Command> => {
  const command = findCommand(nameOrAlias, major)
  if (command !== undefined) return Result.succeed(command)
  const elsewhere = MAJORS.filter((other) => findCommand(nameOrAlias, other) !== undefined)
  const known = commands(major)
  const close = nearest(
    nameOrAlias,
    known.flatMap(({ name, aliases }) => [name, ...aliases.filter((alias) => alias.length > 3)]),
  )
  return Result.fail(
    new CommandRefused({
      code: "unknown-command",
      message: `mcdev ${major} has no command ${JSON.stringify(nameOrAlias)}.`,
      fix:
        elsewhere.length > 0
          ? `It exists only in mcdev ${elsewhere.join(" and ")}.`
          : "Give one command, in its exact letter case; mcdev_list_commands lists them. Put arguments that need escaping in args.",
      candidates: elsewhere.length > 0 ? [] : close,
    }),
  )
}

/** yargs' own parser, set up as mcdev's declarations set it up, except that values stay the text that was given. */
const tokenize = (
  options: ReadonlyArray<CommandOption>,
  args: ReadonlyArray<string>,
): yargsParser.DetailedArguments => {
  const namesWhere = (test: (option: CommandOption) => boolean): Array<string> =>
    options.filter(test).map(({ name }) => name)
  return yargsParser.detailed([...args], {
    alias: Object.fromEntries(options.map(({ name, aliases }) => [name, [...aliases]])),
    boolean: namesWhere(({ type }) => type === "boolean"),
    string: namesWhere(({ type }) => type === "string" || type === "number"),
    array: namesWhere(({ array }) => array === true),
    configuration: { "dot-notation": false, "parse-numbers": false, "parse-positional-numbers": false },
  })
}

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== ""

const valueOf = (option: CommandOption, name: string, raw: unknown): Parsing<OptionValue> => {
  const refuse = (problem: string, fix: string): Parsing<never> =>
    Result.fail(invalidArguments(`--${name} ${problem}.`, fix, option.choices))
  if (Array.isArray(raw) && !option.array) return refuse("is given more than once", "Give it once.")

  const isField = name !== option.name
  if (!isField && name === "like") return refuse("needs a field", 'Name one, as in --like.key "Welcome%".')
  const mayStandAlone = option.type === "boolean" || (option.type === "any" && !option.choices)
  if (typeof raw === "boolean" && mayStandAlone) return Result.succeed(raw)
  if (!isField && isSwitch(option)) {
    return raw === "true"
      ? Result.succeed(true)
      : refuse(
          `would take ${JSON.stringify(raw)} as its value, and mcdev reads any value as on`,
          `Write --${name} or --no-${name} alone, after the positional arguments.`,
        )
  }

  const texts: ReadonlyArray<unknown> = [raw].flat()
  if (texts.length === 0 || !texts.every(isText)) return refuse("has an empty value", "Give it one, or leave it out.")
  const [first = ""] = texts
  if (option.type === "number" && !/^\d+$/.test(first)) return refuse("is not a number", "Give a whole number.")
  const stray = texts.find((text) => option.choices?.includes(text) === false)
  if (stray !== undefined) return refuse(`cannot be ${JSON.stringify(stray)}`, "Use one of the candidates.")
  return Result.succeed(option.array ? texts : first)
}

const unknownOption = (command: Command, major: McdevMajor, spelling: string): CommandRefused =>
  invalidArguments(
    `${command.name} has no option ${spelling.length === 1 ? "-" : "--"}${spelling} in mcdev ${major}.`,
    /^dry/i.test(spelling)
      ? "mcdev has no dry run: use preview_mcdev_project_command, or check_mcdev_deployment."
      : "mcdev_get_command lists its options. A key that starts with a dash goes in -m type:KEY.",
    nearestOrAll(
      spelling,
      [...command.options, ...globalOptions(major)].map(({ name }) => name),
    ).map((name) => `--${name}`),
  )

const readOptions = (
  command: Command,
  major: McdevMajor,
  options: ReadonlyArray<CommandOption>,
  { argv, aliases }: yargsParser.DetailedArguments,
): Parsing<Map<string, OptionValue>> =>
  Result.gen(function* () {
    const bySpelling = new Map(
      options.flatMap((option) =>
        [option.name, ...(aliases[option.name] ?? [])].map((name) => [name, option] as const),
      ),
    )
    const values = new Map<string, OptionValue>()
    for (const [spelling, raw] of Object.entries<unknown>(argv)) {
      if (spelling === "_") continue
      const [, head = "", field = ""] = /^([^.]*)((?:\.\w+)*)$/.exec(spelling) ?? []
      const option = bySpelling.get(head)
      if (option === undefined || (field !== "" && !WITH_FIELDS.includes(option.name))) {
        return yield* Result.fail(unknownOption(command, major, spelling))
      }
      values.set(option.name + field, yield* valueOf(option, option.name + field, raw))
    }
    return values
  })

const readPositionals = (command: Command, words: ReadonlyArray<string>): Parsing<Map<string, OptionValue>> => {
  const refuse = (message: string, fix: string = ""): Parsing<never> =>
    Result.fail(invalidArguments(message, `Follow \`mcdev ${command.signature}\`.${fix}`))
  const extra = words[command.positionals.length]
  if (extra !== undefined) {
    return refuse(`${JSON.stringify(extra)} is one argument too many.`, " Several keys go in -m type:KEY type:KEY.")
  }
  const values = new Map<string, OptionValue>()
  for (const [index, { name, required }] of command.positionals.entries()) {
    const word = words[index]
    if (word === undefined && !required) break
    if (!isText(word)) return refuse(`${name} is ${word === undefined ? "missing" : "empty"}.`)
    values.set(name, word)
  }
  return Result.succeed(values)
}

const missingIn = ({ command, values }: ParsedCommand): Array<string> => {
  const needed = [
    ...command.options.filter(({ required }) => required).map(({ name }) => [name]),
    ...ONE_OF.filter(([, names]) => names.includes(command.name)).map(([names]) => names),
  ]
  const spell = (name: string): string => (command.positionals.some((slot) => slot.name === name) ? name : `--${name}`)
  return needed.filter((names) => !names.some((name) => values.has(name))).map((names) => names.map(spell).join(" or "))
}

/**
 * Reads a command line as mcdev's yargs does. Where yargs would accept something and then do other than it says (an
 * empty value, a switch given `false` or given twice, words after `--`), it is refused instead.
 */
export const parseCommand = (
  nameOrAlias: string,
  args: ReadonlyArray<string>,
  major: McdevMajor,
): Parsing<ParsedCommand> =>
  Result.gen(function* () {
    const command = yield* resolveCommand(nameOrAlias, major)
    const refuse = (message: string, fix: string): Parsing<never> => Result.fail(invalidArguments(message, fix))
    if (args.join(" ").length > MAX_CHARACTERS) {
      yield* refuse(`The arguments have over ${MAX_CHARACTERS} characters.`, "Split the call.")
    }
    if (args.reduce((sum, arg) => sum + optionsIn(arg), 0) > MAX_OPTIONS) {
      yield* refuse(`There are over ${MAX_OPTIONS} options.`, "Give all items after one -m, or split the call.")
    }
    if (args.includes("--")) yield* refuse("mcdev ignores whatever follows `--`.", "Give such a key as -m type:KEY.")
    if (args.some((arg) => arg.includes("\0"))) yield* refuse("An argument holds a NUL character.", "Remove it.")

    // yargs takes a positional by name too: `--BU cred/DEV`.
    const byName = command.positionals.map(({ name }): CommandOption => ({ name, aliases: [], type: "string" }))
    const options = [...byName, ...command.options, ...globalOptions(major)]
    const tokens = tokenize(options, args)
    const named = yield* readOptions(command, major, options, tokens)
    const positionals = yield* readPositionals(command, [tokens.argv._].flat().map(String))
    const twice = [...positionals.keys()].find((name) => named.has(name))
    if (twice !== undefined) yield* refuse(`${twice} is given more than once.`, "Give it once.")

    const parsed = { command, values: new Map([...positionals, ...named]) }
    const missing = missingIn(parsed)
    if (missing.length > 0) yield* refuse(`${command.name} needs ${missing.join(", ")}.`, "See mcdev_get_command.")
    return parsed
  })
