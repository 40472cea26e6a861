// What a rule knows about the item that it checks, and what it reports.
import type { Diagnostic, TextEdit } from "../../base/diagnostic.ts"
import type { JsonObject } from "../../base/json.ts"
import type { Report, Rule, RuleInfo } from "../../base/rule.ts"
import type { Unit } from "../../project/graph/directory.ts"
import type { Graph, Link } from "../../project/graph/graph.ts"
import type { ReadFile } from "../../project/items/build.ts"
import { type Item, sourceFilesOf } from "../../project/items/item.ts"
import { jsonOf } from "../../project/items/readFiles.ts"
import type { ItemFile } from "../../project/layout/itemFiles.ts"
import type { Project } from "../../project/project.ts"

/** What the rules know when they check a deploy and not the retrieved files. */
export interface Deploying {
  /** The options of the command that are on, such as `matchName`. */
  readonly flags: ReadonlySet<string>
  /** Whether this item of the graph is one that the deploy sends. */
  readonly sends: (item: Item) => boolean
  /** The project as the server is known to have it now. */
  readonly before: Graph
  /** Retrieved copies that may be only a build's output. They are in neither graph. */
  readonly unproven: Unit<Item>
}

/** What a first look at the bytes of an item's JSON and code files has shown. */
export interface Screening {
  /** Those that are not UTF-8 text, or show a sign of damage or of a secret. */
  readonly suspectFiles: ReadonlyArray<ItemFile>
  /** Those that show a sign of AMPscript or a server script. */
  readonly filesWithCode: ReadonlySet<ItemFile>
}

export interface ProjectContext {
  readonly project: Project
  readonly graph: Graph
  readonly deploying?: Deploying | undefined
  /** In a review of a branch: the project where the branch began. */
  readonly atBase?: Graph | undefined
  /** In an audit of many items, it spares reading most files. */
  readonly screen?: ((item: Item) => Screening) | undefined
}

export interface ItemContext extends ProjectContext {
  readonly item: Item
  /** The item as its files say, if a deploy sends it. */
  readonly sent?: Item
  /** The item's references, each with what is known of its target. */
  readonly links: ReadonlyArray<Link>
  /** The item's JSON, read on first use. Empty if it cannot be read. */
  readonly json: () => JsonObject
  /** Reads a file of any item in the graph. */
  readonly read: ReadFile
}

interface Misspelling {
  readonly name: string
  readonly among: ReadonlyArray<{ readonly name: string; readonly key?: string }>
  readonly by?: "key" | "name"
}

/** An edit in one of the item's files; without a `path`, in the file of the report. */
export interface FileEdit extends TextEdit {
  readonly path?: string | undefined
}

/** What a rule says about one fault of an item. Spans count in the text that `textOf` gives for the file. */
export interface ItemReport extends Report {
  /** One of the item's files. By default its JSON. */
  readonly path?: string | undefined
  /** For a fault whose span is not known. */
  readonly line?: number | undefined
  /** The name on that line that is at fault, which gives the finding its column. */
  readonly nameOnLine?: string | undefined
  readonly edits?: ReadonlyArray<FileEdit> | undefined
  /** Why the files fall short of proof, as a sentence. It makes an error a warning. */
  readonly doubt?: string | undefined
  /** No finding: the files cannot tell. The message says why, of all such items, as a clause. */
  readonly passedOver?: true
  /** Reports of one rule with the same value here are one fault. By default, those with the same message and code. */
  readonly sameFaultAs?: string | undefined
  /** mcdev does not deploy an item with this fault, even if the target's version has it too. */
  readonly skipsItem?: boolean | undefined
  /** It keeps its severity in a deploy even if the target's version seems to have it too. */
  readonly isNeverExcused?: boolean | undefined
  /** A misspelled name and the valid ones. The fix then starts with the nearest. */
  readonly misspelled?: Misspelling | undefined
}

export type ItemRule = Rule<ItemContext, ItemReport>

export type ItemDiagnostic = ItemReport & Pick<Diagnostic, "rule" | "severity" | "fix">

export interface CheckedItem {
  readonly diagnostics: ReadonlyArray<ItemDiagnostic>
  /** What could not be checked, and why. Each is a sentence that fits many items, since equal ones are counted. */
  readonly notChecked?: ReadonlyArray<string> | undefined
}

/** Reads an item's code once, and gives the diagnostics of all the rules of one language. */
export interface LanguageCheck {
  /** The heading of its rules in the docs. */
  readonly language: string
  readonly rules: ReadonlyArray<RuleInfo>
  /** Decided without reading a file. */
  readonly appliesTo: (item: Item) => boolean
  /** Loads what is heavy, such as a parser. Results are cached, so the check may depend on nothing but its context. */
  readonly load: () => Promise<(context: ItemContext) => CheckedItem>
}

/** The item's JSON and code files, without those that are known to be sound. */
export const filesToInspect = ({ item, screen }: Pick<ItemContext, "item" | "screen">): ReadonlyArray<ItemFile> =>
  screen ? screen(item).suspectFiles : sourceFilesOf(item)

/** Each property is spelled out: a spread would give each context a shape of its own, which slows every rule. */
export const itemContext = (context: ProjectContext, item: Item, read: ReadFile): ItemContext => {
  const { project, graph, deploying, atBase, screen } = context
  let json: JsonObject | undefined
  const links = graph.linksFrom(item)
  return { project, graph, deploying, atBase, screen, item, links, json: () => (json ??= jsonOf(item, read)), read }
}
