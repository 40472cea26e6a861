import * as Schema from "effect/Schema"
import { optional, optionalText, requiredText } from "../../../base/inputs.ts"
import { pageInput, pageOutput } from "../../../base/paging.ts"
import { businessUnitInput } from "../../../project/context.ts"
import { COMMAND_EFFECTS, LOCAL_CHANGES } from "../model.ts"

const Texts = Schema.Array(Schema.String)
const Options = Schema.Record(Schema.String, Schema.Union([Schema.Boolean, Schema.String]))

export const PreviewRequest = Schema.Struct({
  ...businessUnitInput,
  command: requiredText("Name, or a whole line"),
  type: optionalText("Such as query"),
  key: optionalText("One key of that type"),
  options: optional(Options, "By name, without dashes"),
  args: optional(Texts, "As for run_mcdev_command"),
  ...pageInput(),
})
export type PreviewRequest = typeof PreviewRequest.Type

export const Preview = Schema.Struct({
  command: Schema.String,
  commandLine: Schema.String,
  /** Absent where the command would be refused before its effects are known. */
  effect: Schema.optionalKey(Schema.Literals(COMMAND_EFFECTS)),
  businessUnits: Texts,
  scope: Schema.Struct({
    bu: Schema.NullOr(Schema.String),
    type: Schema.NullOr(Schema.String),
    key: Schema.NullOr(Schema.String),
  }),
  options: Options,
  effects: Schema.Struct({
    prerequisites: Texts,
    localEffects: Texts,
    remoteEffects: Texts,
    validation: Schema.String,
    interaction: Schema.String,
    declaredOptions: Texts,
  }),
  warnings: Texts,
  blockedReasons: Texts,
  /** The existing files at stake, those with uncommitted work first. Without git, all of them count as that. */
  files: Schema.Array(
    Schema.Struct({
      path: Schema.String,
      change: Schema.Literals(LOCAL_CHANGES),
      uncommitted: Schema.Boolean,
    }),
  ),
  ...pageOutput,
  projectSelectors: Schema.Struct({
    credential: Schema.NullOr(Schema.String),
    businessUnit: Schema.NullOr(Schema.String),
  }),
  limitations: Texts,
})
export type Preview = typeof Preview.Type
