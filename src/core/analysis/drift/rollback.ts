/** How to take a run's writes back, and what no deploy can bring back. */
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts"
import { listed, quoted } from "../../base/text/wording.ts"
import { DESTRUCTIVE_OPTIONS } from "../../mcdev/command/behaviour.ts"
import { formatCommand, metadataSelector } from "../../mcdev/command/format.ts"
import { changesRetention } from "../../mcdev/command/sensitiveChanges.ts"
import type { KeptWrite } from "../../mcdev/deploy/deployment.ts"
import { type ItemVersion, jsonOfVersion, withJson } from "../../mcdev/deploy/itemVersion.ts"
import { fieldOf } from "../../project/items/facts.ts"
import { foldName } from "../../project/items/item.ts"
import { deployOrder } from "../deployCheck/order.ts"
import { changesBetweenVersions } from "./compare.ts"

export const ROLLBACK_ACTIONS = ["restore", "delete", "leave"] as const

export interface RollbackStep {
  readonly action: (typeof ROLLBACK_ACTIONS)[number]
  /** For `restore`, what to deploy. Otherwise it names the item. */
  readonly version: ItemVersion
  readonly reason?: string
}

export interface RollbackPlan {
  /** The deletions come after the restores, and users before what they use. */
  readonly steps: ReadonlyArray<RollbackStep>
  readonly irreversible: ReadonlyArray<string>
}

const fieldsIn = (version: ItemVersion | undefined): Array<JsonObject> =>
  asList(version && jsonOfVersion(version)?.Fields).map(asObject)

const nameOf = (field: JsonObject): string => asText(field.Name) ?? ""

const sameField = (fields: ReadonlyArray<JsonObject>, field: JsonObject): JsonObject | undefined =>
  fields.find((other) => foldName(nameOf(other)) === foldName(nameOf(field)))

const isRequired = (field: JsonObject): boolean => fieldOf(field).required
const hasGrown = (before: JsonObject, sent: JsonObject): boolean => Number(sent.MaxLength) > Number(before.MaxLength)
const isRelaxed = (before: JsonObject, sent: JsonObject): boolean =>
  isRequired(before) && sent.IsRequired !== undefined && !isRequired(sent)

/** The server neither shortens a field nor makes it required again. A renamed field is found by its new name. */
const restorable = (replaced: ItemVersion, sent: ItemVersion | undefined): ItemVersion => {
  const sentFields = fieldsIn(sent)
  if (sentFields.length === 0) return replaced
  const fields = fieldsIn(replaced).map((field) => {
    const now = sameField(sentFields, field) ?? field
    return {
      ...field,
      ...(hasGrown(field, now) && { MaxLength: now.MaxLength ?? null }),
      ...(isRelaxed(field, now) && { IsRequired: false }),
      ...(now.Name_new !== undefined && { Name: now.Name_new, Name_new: nameOf(field) }),
    }
  })
  return withJson(replaced, { ...jsonOfVersion(replaced), Fields: fields })
}

const lostInTable = (replaced: ItemVersion, sent: ItemVersion): Array<string> => {
  const table = `the data extension ${quoted(replaced.key)}`
  const before = fieldsIn(replaced)
  const named = (test: (old: JsonObject | undefined, field: JsonObject) => boolean): Array<string> =>
    fieldsIn(sent).flatMap((field) => (test(sameField(before, field), field) ? nameOf(field) : []))
  const added = named((old) => old === undefined)
  const widened = named((old, field) => old !== undefined && (hasGrown(old, field) || isRelaxed(old, field)))
  return [
    ...(added.length > 0 ? [`The fields added to ${table} stay: ${listed(added)}.`] : []),
    ...(widened.length > 0 ? [`These fields of ${table} stay longer or optional: ${listed(widened)}.`] : []),
    ...(changesRetention(jsonOfVersion(sent) ?? {}, jsonOfVersion(replaced) ?? {})
      ? [`Rows that the changed retention has deleted from ${table} do not come back.`]
      : []),
  ]
}

/** mcdev sends only what a file holds, so a property that the kept version lacks is not removed. */
const addedProperties = (replaced: ItemVersion, sent: ItemVersion): Array<string> => {
  const before = jsonOfVersion(replaced) ?? {}
  const added = changesBetweenVersions(replaced, sent)
    .filter(({ kind, subject }) => kind === "property-added" && !subject.includes(".") && before[subject] === undefined)
    .map(({ subject }) => subject)
  return added.length > 0
    ? [`The ${sent.type} ${quoted(replaced.key)} keeps what the run added: ${listed([...new Set(added)])}.`]
    : []
}

/** The server had the item before the run, and somebody has removed our copy of that. */
const isKeptVersionGone = ({ write, replaced }: KeptWrite): boolean =>
  write.replaces !== undefined && replaced === undefined

const lostWith = (kept: KeptWrite): Array<string> => {
  const { write, replaced, sent } = kept
  const { action, metadataType, key } = write
  if (isKeptVersionGone(kept)) {
    return [
      `The earlier version of the ${metadataType} ${quoted(key)} is gone from the state folder. Look for it in git.`,
    ]
  }
  if (replaced === undefined) return []
  if (action !== "delete") {
    if (sent === undefined) return []
    return replaced.type === "dataExtension" ? lostInTable(replaced, sent) : addedProperties(replaced, sent)
  }
  if (metadataType === "dataExtensionField") return [`The field ${quoted(key)} comes back without its values.`]
  const without = metadataType === "dataExtension" ? "its rows, and" : "its history, and"
  return [`The ${metadataType} ${quoted(key)} comes back without ${without} under a new id: deploy what uses it again.`]
}

const SENDS_MESSAGES = /^(?:asset|journey|emailSend|triggeredSend|transactional|mobile)/
const WRITES_ROWS = /^(?:query|script|automation|importFile|filter)$/

const lostByUse = (changed: ReadonlyArray<KeptWrite>, flags: ReadonlySet<string>): Array<string> => {
  const types = changed.flatMap(({ write }) => (write.action === "delete" ? [] : write.metadataType))
  return [
    ...(types.some((type) => SENDS_MESSAGES.test(type)) ? ["Messages that were sent since the run stay sent."] : []),
    ...(types.some((type) => WRITES_ROWS.test(type))
      ? ["Rows that the deployed activities have written or deleted since the run stay as they are."]
      : []),
    ...["execute", "schedule", "publish", "refresh"]
      .filter((flag) => flags.has(flag) && changed.length > 0)
      .map((flag) => `The run had --${flag}, which ${DESTRUCTIVE_OPTIONS[flag]}. That is neither undone nor repeated.`),
  ]
}

const mayHaveChanged = ({ state }: KeptWrite): boolean => state === "sent" || state === "unknown"

const stepFor = (kept: KeptWrite, deleteCreated: boolean): RollbackStep | undefined => {
  const { write, state, sentKey, sent, replaced } = kept
  const version = replaced ?? (sent && { ...sent, key: sentKey })
  if (version === undefined) return undefined
  const leave = (reason: string): RollbackStep => ({ action: "leave", version, reason })
  if (!mayHaveChanged(kept)) return write.action === "rewrite" ? undefined : leave("The run did not change it.")
  if (write.changesKey) {
    const selector = metadataSelector(version.type, sentKey)
    const back = [
      "deploy",
      write.businessUnit,
      "--metadata",
      selector,
      "--fromRetrieve",
      "--changeKeyValue",
      version.key,
    ]
    return leave(
      `Its key is now ${quoted(sentKey)}, so the kept version would be a second item. To change the key back: ${formatCommand(back)}`,
    )
  }
  if (replaced !== undefined) {
    const reason = version.type === "journey" && { reason: "It comes back as a draft, which you publish." }
    return { action: "restore", version: restorable(replaced, sent), ...reason }
  }
  if (isKeptVersionGone(kept)) return leave("The version that the run replaced is no longer kept.")
  if (state === "unknown") return leave("The run may have created it. inspect_mcdev_account shows whether it did.")
  return deleteCreated ? { action: "delete", version } : leave("The run created it. Pass deleteCreated to delete it.")
}

/** `flags` are the options that the run had. */
export const planRollback = (
  writes: ReadonlyArray<KeptWrite>,
  { flags, deleteCreated }: { readonly flags: ReadonlySet<string>; readonly deleteCreated: boolean },
): RollbackPlan => {
  const steps = writes.flatMap((write) => stepFor(write, deleteCreated) ?? [])
  const usersFirst = deployOrder(steps.map(({ version }) => version.type)).reverse()
  const rank = ({ action, version }: RollbackStep): number =>
    ROLLBACK_ACTIONS.indexOf(action) * usersFirst.length + usersFirst.indexOf(version.type)
  const changed = writes.filter(mayHaveChanged)
  const emptied = steps
    .filter(({ action, version }) => action === "delete" && version.type === "dataExtension")
    .map(({ version }) => `Deleting the data extension ${quoted(version.key)} deletes its rows for good.`)
  return {
    steps: steps.toSorted((one, other) => rank(one) - rank(other)),
    irreversible: [...changed.flatMap(lostWith), ...emptied, ...lostByUse(changed, flags)],
  }
}
