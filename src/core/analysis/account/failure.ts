/** Why an automation failed: the server's step and error, joined with the project's files, findings and graph. */
import { asList, asObject, asText, type Json } from "../../base/json.ts"
import { explainRefusal } from "../../mcdev/account/errors.ts"
import type { LiveAutomation, RunStep } from "../../mcdev/account/readings.ts"
import { lookUp } from "../../project/graph/directory.ts"
import type { UnitName } from "../../project/graph/resolve.ts"
import type { ReadFile } from "../../project/items/build.ts"
import { codeFilesOf, type Item } from "../../project/items/item.ts"
import { jsonOf, textOf } from "../../project/items/readFiles.ts"
import { activityType, STARTS_JOURNEY } from "../../project/references/json/properties.ts"
import { itemContext, type ProjectContext } from "../rules/context.ts"
import type { PlacedDiagnostic } from "../rules/diagnostics.ts"
import { rankOf, toFinding } from "../rules/findings.ts"
import { LANGUAGE_CHECKS } from "../rules/languages.ts"
import type { AuditItem } from "../rules/registry.ts"
import { type Cause, causeOf } from "./causes.ts"
import { type Failure, UNKNOWN } from "./output.ts"
import { maskScriptError } from "./scriptError.ts"
import { staleAfter } from "./stale.ts"

export interface FailureContext extends ProjectContext {
  readonly unit: UnitName
  readonly read: ReadFile
}

interface Activity {
  readonly metadataType: string
  readonly name: string
  readonly item: Item | undefined
}

interface Step {
  readonly name: string | undefined
  readonly activities: ReadonlyArray<Activity>
}

/** Where a run failed. */
export interface Located {
  readonly automation: Item | undefined
  readonly steps: ReadonlyArray<Step>
  /** The failed step's place in `steps`, or -1. */
  readonly position: number
  /** The activities of that step of which one failed. */
  readonly failed: ReadonlyArray<Activity>
  readonly error: string | undefined
  /** A script may have written the error. */
  readonly isOfScript: boolean
  readonly notes: ReadonlyArray<string>
}

const MAX_ACTIVITIES = 10
const MAX_FINDINGS = 3
const MAX_STALE_NAMED = 10

const activityOf = ({ graph, unit }: FailureContext, activity: Json): Activity => {
  const metadataType = activityType(activity) ?? UNKNOWN
  const [key, name] = [asText(asObject(activity).r__key), asText(asObject(activity).name)]
  const type = STARTS_JOURNEY.has(metadataType) ? "event" : metadataType
  const [item, namesake] = lookUp(graph.unit(unit), type, key === undefined ? "name" : "key", key ?? name ?? "")
  return { metadataType, name: item?.name ?? name ?? key ?? UNKNOWN, item: namesake ? undefined : item }
}

const stepsIn = (context: FailureContext, steps: Json | undefined): Array<Step> =>
  asList(steps).map((step) => ({
    name: asText(asObject(step).name) || undefined,
    activities: asList(asObject(step).activities).map((activity) => activityOf(context, activity)),
  }))

/** A step keeps the name that an activity had when it was added. The retrieved step in its place then has the item. */
const withRenamed = (live: Step, retrieved: Step | undefined): Step => {
  const others = retrieved?.activities.filter(({ item }) => item && live.activities.every((one) => one.item !== item))
  const onlyOfType = (activities: ReadonlyArray<Activity> = [], type: string): Activity | undefined => {
    const [first, second] = activities.filter(({ metadataType }) => metadataType === type)
    return second ? undefined : first
  }
  const unmatched = live.activities.filter(({ item }) => item === undefined)
  const activities = live.activities.map((one) =>
    onlyOfType(unmatched, one.metadataType) === one ? (onlyOfType(others, one.metadataType) ?? one) : one,
  )
  return { ...live, activities }
}

const hasFailed = ({ status = "", error }: RunStep["groups"][number]): boolean =>
  /error|fail/i.test(status) || error !== undefined

const isScript = ({ metadataType }: Activity): boolean => metadataType === "script"

const failedStepIn = (steps: ReadonlyArray<RunStep> = []): number =>
  steps.findIndex((step) => hasFailed(step) || step.groups.some(hasFailed))

export const locateFailure = (context: FailureContext, { key = "", runSteps, details }: LiveAutomation): Located => {
  const [automation] = lookUp(context.graph.unit(context.unit), "automation", "key", key)
  const retrieved = automation ? stepsIn(context, jsonOf(automation, context.read).steps) : []
  const defined = details?.definition.steps
  const steps = defined
    ? stepsIn(context, defined).map((step, place) => withRenamed(step, retrieved[place]))
    : retrieved

  const run = (failedStepIn(details?.run.steps) >= 0 ? details?.run.steps : runSteps) ?? []
  const position = failedStepIn(run)
  const groups = run[position]?.groups.filter(hasFailed) ?? []
  const types = groups.map(({ objectTypeId = 0 }) => activityType({ objectTypeId }) ?? UNKNOWN)
  const inStep = steps[position]?.activities ?? []
  const failed = types.length === 0 ? inStep : inStep.filter(({ metadataType }) => types.includes(metadataType))

  const refusal = details?.run.refusal ?? details?.definition.refusal
  const notes = [
    refusal && `Part of its run could not be read. ${explainRefusal(refusal).message}`,
    !defined &&
      failed.length > 0 &&
      "The activities are those of the retrieved copy, which the server's may differ from.",
    position >= 0 &&
      steps.length > 0 &&
      failed.length === 0 &&
      "That step has no such activity now: it has been changed.",
    failed.length > 1 && `The server does not say which of these ${failed.length} activities failed.`,
    failed.some(({ item }) => !item) &&
      "An activity without a path is not retrieved, so it was not checked or followed.",
  ].filter((note) => typeof note === "string")
  const withError = groups.findIndex(({ error }) => error)
  // The kind of activity may be missing from the server's answer, and then the step's activities tell.
  const isOfScript = types[withError] === UNKNOWN ? inStep.some(isScript) : types[withError] === "script"
  return { automation, steps, position, failed, error: groups[withError]?.error, isOfScript, notes }
}

export const itemsOf = (activities: ReadonlyArray<Activity>): Array<Item> =>
  activities.flatMap(({ item }) => item ?? [])

const CODE_RULES = new Set(LANGUAGE_CHECKS.flatMap(({ rules }) => rules.map(({ id }) => id)))

/** Those that fit the server's error. If that tells nothing, any fault of the code could be the cause. */
const bearingOn = (cause: Cause | undefined, all: ReadonlyArray<PlacedDiagnostic>): Array<PlacedDiagnostic> =>
  all
    .filter(({ passedOver }) => !passedOver)
    .filter(({ rule, severity }) =>
      cause ? cause.rules.includes(rule) : severity === "error" || (severity === "warning" && CODE_RULES.has(rule)),
    )
    .sort((a, b) => rankOf(a.severity) - rankOf(b.severity))

const likelyCause = (cause: Cause | undefined, [first]: Failure["findings"], wasChecked: boolean): string => {
  const found = first && `${first.path}${first.line ? `:${first.line}` : ""}: ${first.message}`
  if (cause) return found ? `${cause.meaning} The retrieved copy shows how: ${found}` : cause.meaning
  if (found)
    return `The server names no cause that we know. The retrieved copy has this fault, which may be it: ${found}`
  return wasChecked
    ? "Unknown: the retrieved copy has no fault that explains it. It may lie in the data, or the server's version may differ (about: drift)."
    : "Unknown."
}

const some = (items: ReadonlyArray<Item>) => ({
  total: items.length,
  first: items.slice(0, MAX_STALE_NAMED).map(({ name }) => name),
})

const errorToShow = ({ read }: FailureContext, { error, isOfScript, failed }: Located): string | undefined => {
  if (error === undefined || !isOfScript) return error
  const code = itemsOf(failed).flatMap((item) => codeFilesOf(item).map(({ path }) => textOf({ item, read }, path)))
  return maskScriptError(error, code.join("\n"))
}

export const explainFailure = (context: FailureContext, located: Located, audit: AuditItem): Failure => {
  const { steps, position, failed, notes } = located
  const cause = causeOf(located.error)
  const error = errorToShow(context, located)
  const items = itemsOf(failed)
  const diagnostics = items.flatMap((item) => audit(itemContext(context, item, context.read)).diagnostics)
  const findings = bearingOn(cause, diagnostics)
    .slice(0, MAX_FINDINGS)
    .map(toFinding)
    .map(({ artifact: _artifact, edits: _edits, ...finding }) => finding)

  const itemsIn = (from: number, until?: number): Array<Item> =>
    steps.slice(from, until).flatMap(({ activities }) => itemsOf(activities))
  const stepName = steps[position]?.name
  const stale = steps[position] && staleAfter(context.graph, [...items, ...itemsIn(position + 1)], itemsIn(0, position))
  return {
    step: position < 0 ? UNKNOWN : position + 1,
    ...(stepName && { stepName }),
    activities: failed.slice(0, MAX_ACTIVITIES).map(({ metadataType, name, item }) => ({
      metadataType,
      name,
      ...(item && { path: codeFilesOf(item)[0]?.path ?? item.path }),
      ...(item?.modifiedDate && { modifiedDate: item.modifiedDate }),
    })),
    ...(error && { error }),
    likelyCause: likelyCause(cause, findings, items.length > 0),
    findings,
    ...(stale && {
      stepsNotRun: steps.length - position - 1,
      stale: { tables: some(stale.tables), journeys: some(stale.journeys) },
    }),
    ...(notes.length > 0 && { notes }),
  }
}
