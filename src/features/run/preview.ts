import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Problem } from "../../core/base/errors.ts"
import { withLineSplit } from "../../core/mcdev/command/line.ts"
import type { Plan } from "../../core/mcdev/command/model.ts"
import type { PreviewFacts } from "../../core/mcdev/command/preview/report.ts"
import { Preview, PreviewRequest } from "../../core/mcdev/command/preview/schemas.ts"
import { type CommandRequest, Operations } from "../../services/Operations.ts"
import { Settings } from "../../services/Settings.ts"
import { defineTool } from "../../toolkit/defineTool.ts"
import { hiddenBy } from "../../toolkit/gate.ts"
import { COMMAND_PREVIEW } from "../../toolkit/referenceShapes/fixedFields.ts"
import { openForCommand } from "./openForCommand.ts"

const problemsIn = (...results: ReadonlyArray<Result.Result<unknown, { problem: Problem }>>): Array<Problem> =>
  results.filter(Result.isFailure).map(({ failure }) => failure.problem)

const runsAreOff = (setting: string): Problem => ({
  code: "tool-disabled",
  message: `This server starts no mcdev (${setting}).`,
  fix: "Ask the user to type the commandLine.",
})

/** Takes the steps that a run takes before it starts. What would stop the run is an answer here, not a failure. */
const inspect = Effect.fnUntraced(function* (request: CommandRequest, draft: Plan) {
  const operations = yield* Operations
  const completed = yield* Effect.result(operations.plan(request))
  const plan = Result.getOrElse(completed, () => draft)
  const stake = yield* Effect.result(operations.atStake(request.project, plan.localEffects))
  const setting = hiddenBy({ toolset: "run", effect: "destructive" }, yield* Settings)
  const refusals = setting ? [runsAreOff(setting)] : problemsIn(yield* Effect.result(operations.prepare(request)))
  const obstacles = [...refusals, ...problemsIn(completed, stake)]
  return { plan, obstacles, stake: Result.getOrUndefined(stake) } satisfies PreviewFacts
})

export const previewCommand = defineTool({
  name: "preview_mcdev_project_command",
  title: "Preview an mcdev command",
  description:
    "Shows what any mcdev command would do, without running it: the BUs reached, the grants needed, and the files " +
    "it would overwrite or delete, uncommitted ones first. Give type, key and options, or args.",
  toolset: "project",
  effect: "read",
  input: PreviewRequest,
  output: Schema.Struct({ ...COMMAND_PREVIEW.fields, ...Preview.fields }),
  run: Effect.fnUntraced(function* (given) {
    const input = withLineSplit(given)
    const { planCommand, previewOf, commandToPreview } = yield* Effect.promise(
      () => import("../../core/mcdev/command/preview/index.ts"),
    )
    const project = yield* openForCommand(input.workspaceRoot, input.command)
    const previewed = yield* Effect.fromResult(commandToPreview(project, input))
    const request = { project, command: previewed.command, args: previewed.unattendedArgs }

    const asGiven = planCommand({ ...request, args: previewed.args, mcdevVersion: project.version })
    if (Result.isFailure(asGiven) && asGiven.failure.code !== "needs-terminal") return yield* asGiven.failure
    const draft = planCommand({ ...request, mcdevVersion: project.version })
    if (Result.isFailure(draft) && draft.failure.code !== "needs-terminal") return yield* draft.failure

    const found = Result.isSuccess(draft) ? yield* inspect(request, draft.success) : undefined
    const obstacles = [...problemsIn(asGiven), ...(found?.obstacles ?? [])]
    const preview = previewOf(project, input, previewed, { plan: found?.plan, stake: found?.stake, obstacles })
    return { ...COMMAND_PREVIEW.values, ...preview }
  }),
})
