import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import { optional, optionalText, requiredText } from "../../core/base/inputs.ts"
import { type Page, pageInput, pageOutput, type PageRequest, paginate } from "../../core/base/paging.ts"
import { withLineSplit } from "../../core/mcdev/command/line.ts"
import { Summary, summaryOf } from "../../core/mcdev/run/history.ts"
import { hasOutcome } from "../../core/mcdev/run/outcome.ts"
import { FILE_LISTS, filesOf, itemsOf, Report, reportOf, reportOfRefusal } from "../../core/mcdev/run/report.ts"
import { UndoReport, undoReportOf } from "../../core/mcdev/run/undoReport.ts"
import { projectInput } from "../../core/project/context.ts"
import { Operations } from "../../services/Operations.ts"
import { Workspace } from "../../services/Workspace.ts"
import { defineTool } from "../../toolkit/defineTool.ts"
import { openForCommand } from "./openForCommand.ts"
import { overrideInput } from "./overrideInput.ts"

/** Below the 60 seconds after which many clients give up on a call. */
const DEFAULT_WAIT_SECONDS = 45

const waitSeconds = optional(
  Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 86_400 })),
  "How long to wait for its end",
)
const operationInput = Schema.Struct({ ...projectInput, operationId: requiredText("From a run's answer") })
const outputPage = {
  output: Schema.optionalKey(Schema.Array(Schema.String)),
  total: Schema.optionalKey(Schema.Int),
  nextCursor: pageOutput.nextCursor,
}

const LISTS = ["output", "items", ...FILE_LISTS] as const

const withOutput = Effect.fnUntraced(function* (report: Report, id: string, request: PageRequest) {
  const { items, ...paging } = yield* Operations.use((operations) => operations.output(id, request))
  return { ...report, ...paging, output: items }
})

const oneOperation = Effect.fnUntraced(function* (
  id: string,
  list: (typeof LISTS)[number],
  seconds: number,
  request: PageRequest,
) {
  const observation = yield* Operations.use((operations) => operations.get(id, seconds))
  const report = reportOf(observation)
  if (list === "output") return yield* withOutput(report, id, request)
  const pageOf = <Row>(rows: ReadonlyArray<Row>): Page<Row> =>
    paginate(rows, request, { toRow: (row) => row, share: 0.5 })
  if (list === "items") return { ...report, ...pageOf(itemsOf(observation)) }
  const { items, ...paging } = pageOf(filesOf(observation, list))
  return { ...report, ...paging, files: { ...report.files, [list]: items } }
})

export const runCommand = defineTool({
  name: "run_mcdev_command",
  title: "Run an mcdev command",
  description:
    'Runs mcdev, e.g. command "retrieve", args ["cred/BU", "query"]. Backs up local files first (undo_mcdev_operation). ' +
    "Changing Marketing Cloud needs the operator's grant; a write is judged against the live items first. If status is running, follow with get_mcdev_operation.",
  toolset: "run",
  effect: "destructive",
  input: Schema.Struct({
    ...projectInput,
    command: requiredText("Name, or a whole line"),
    args: optional(Schema.Array(Schema.String), "Arguments, unquoted"),
    timeoutMs: optional(
      Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 86_400_000 })),
      "End the run after this long",
    ),
    waitSeconds,
    ...overrideInput,
  }),
  output: Schema.Struct({ ...Report.fields, ...outputPage }),
  run: Effect.fnUntraced(function* (input) {
    const { workspaceRoot, args = [], waitSeconds = DEFAULT_WAIT_SECONDS, ...request } = withLineSplit(input)
    const project = yield* openForCommand(workspaceRoot, request.command)
    const report = yield* Operations.use((operations) =>
      operations.run({ ...request, project, args, waitSeconds }),
    ).pipe(
      Effect.map(reportOf),
      Effect.catchIf(hasOutcome, (refusal) => Effect.succeed(reportOfRefusal(refusal))),
    )
    // Where no item tells what happened, as for resolveId or an early failure, mcdev's output is the answer.
    const { operationId, status, totals } = report
    if (operationId === null || status === "running" || totals.items > 0) return report
    return yield* withOutput(report, operationId, {})
  }),
})

const recentOperations = Effect.fnUntraced(function* (workspaceRoot: string | undefined, request: PageRequest) {
  const project = yield* Workspace.use((workspace) => workspace.open(workspaceRoot))
  const { status, records } = yield* Operations.use((operations) => operations.recent(project))
  const runningId = status.state === "held" ? status.operationId : undefined
  const { items, ...paging } = paginate(records, request, { toRow: (record) => summaryOf(record, runningId) })
  const holder = (status.state === "held" || status.state === "blocked") && { blockedBy: status }
  return { projectBlocked: status.state === "blocked", ...holder, operations: items, ...paging }
})

export const getOperation = defineTool({
  name: "get_mcdev_operation",
  title: "Follow mcdev operations",
  description:
    "Reports on a run; waitSeconds waits for its end. Pages through its output, or the list you name. " +
    "Without operationId: the project's recent runs and what holds it.",
  toolset: "run",
  effect: "read",
  input: Schema.Struct({
    ...projectInput,
    operationId: optionalText("From a run's answer"),
    waitSeconds,
    list: optional(Schema.Literals(LISTS), "What to page; default: output"),
    ...pageInput(),
  }),
  output: Schema.Struct({
    ...Struct.map(Report.fields, Schema.optionalKey),
    projectBlocked: Schema.Boolean,
    operations: Schema.optionalKey(Schema.Array(Summary)),
    blockedBy: Schema.optionalKey(Schema.Struct({ operationId: Schema.String, pid: Schema.optionalKey(Schema.Int) })),
    ...outputPage,
  }),
  run: Effect.fnUntraced(function* ({ workspaceRoot, operationId, waitSeconds = 0, list = "output", ...page }) {
    if (operationId === undefined) return yield* recentOperations(workspaceRoot, page)
    return yield* oneOperation(operationId, list, waitSeconds, page)
  }),
})

export const cancelOperation = defineTool({
  name: "cancel_mcdev_operation",
  title: "Cancel an mcdev operation",
  description:
    "Ends a running operation and all its processes, restores what it deleted or half built, and frees the project. " +
    "What it already changed in Marketing Cloud stays.",
  toolset: "run",
  effect: "local-write",
  hints: { idempotentHint: true, openWorldHint: false },
  input: operationInput,
  output: Report,
  run: ({ operationId }) => Operations.use((operations) => Effect.map(operations.cancel(operationId), reportOf)),
})

export const undoOperation = defineTool({
  name: "undo_mcdev_operation",
  title: "Undo an mcdev operation locally",
  description:
    "Puts the local files back as they were before a run, uncommitted ones too. A file edited since is left alone and listed. " +
    "For Marketing Cloud, use rollback_mcdev_deployment. Undo several runs newest first.",
  toolset: "run",
  effect: "local-write",
  hints: { idempotentHint: true, openWorldHint: false },
  input: operationInput,
  output: UndoReport,
  run: Effect.fnUntraced(function* ({ operationId }) {
    const { record, files } = yield* Operations.use((operations) => operations.undo(operationId))
    return undoReportOf(record, files)
  }),
})
