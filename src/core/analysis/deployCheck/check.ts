// The deploy check: what is wrong with a deploy package, given what the target holds. It changes nothing.
import { lookupTable } from "../../base/collections.ts"
import { runRules } from "../../base/rule.ts"
import type { Item } from "../../project/items/item.ts"
import { itemContext } from "../rules/context.ts"
import { type ItemResult, type PlacedDiagnostic, placeDiagnostics, placeInFolder } from "../rules/diagnostics.ts"
import { type RankedFaults, rankFaults, sumUpNotChecked } from "../rules/findings.ts"
import { type AuditItem, loadAudit } from "../rules/registry.ts"
import { excuseKnownFaults } from "./knownFaults.ts"
import { type DeployItem, knownOf } from "./model.ts"
import { type Snapshot, type Verdict, verdictOf } from "./result.ts"
import { DEPLOY_RULES, PACKAGE_RULES, REFUSAL_RULES } from "./rules/index.ts"
import type { DeploySimulation } from "./simulation.ts"

const REFUSAL_IDS = new Set(REFUSAL_RULES.map(({ id }) => id))

/** Of an item whose JSON cannot be read, only the audit's rules can say anything. */
const applyAllRules = (deployItem: DeployItem, audit: AuditItem): ItemResult => {
  const { diagnostics, notChecked } = audit(deployItem)
  const reported = deployItem.item.problem ? [] : runRules(DEPLOY_RULES, deployItem)
  const marked = reported.map((report) => ({ skipsItem: REFUSAL_IDS.has(report.rule), ...report }))
  return { diagnostics: [...diagnostics, ...placeDiagnostics(marked, deployItem)], notChecked }
}

const checkSentItem = ({ before }: DeploySimulation, deployItem: DeployItem, audit: AuditItem): ItemResult => {
  const { diagnostics, notChecked } = applyAllRules(deployItem, audit)
  const known = knownOf(deployItem.baseline)
  // A copy that may be the very build that is being sent says nothing about the target.
  if (!known || known.source === "itself" || diagnostics.length === 0) return { diagnostics, notChecked }
  const sentAgain = {
    ...deployItem,
    ...itemContext(before, known.item, before.read),
    deploying: before.deploying,
    sent: known.item,
  }
  return {
    diagnostics: excuseKnownFaults(diagnostics, applyAllRules(sentAgain, audit).diagnostics, deployItem),
    notChecked,
  }
}

/** All that a user of an item can rely on. An automation also relies on which tables its activities use. */
const whatUsersRelyOn = ({ metadataType, key, name, folder, fields, references }: Item): string =>
  JSON.stringify([
    [key, name, folder, fields],
    metadataType === "asset" ? [] : references.map(({ value, access }) => [value, access]),
  ])

/** The items that stay as they are, and use something that the deploy changes. */
const findAffectedItems = ({ before, deployItems }: DeploySimulation): Array<Item> => {
  const replaced = new Map(deployItems.map(({ baseline, item }) => [knownOf(baseline)?.item, item]))
  const users = [...replaced].flatMap(([was, item]) =>
    was && whatUsersRelyOn(was) !== whatUsersRelyOn(item) ? before.graph.edgesTo(was) : [],
  )
  return [...new Set(users.map(({ from }) => from))].filter((user) => !replaced.has(user))
}

/** The faults that an item has after the deploy and not before. They are warnings, as the deploy itself goes through. */
const checkAffectedItem = ({ before, after }: DeploySimulation, item: Item, audit: AuditItem): ItemResult => {
  const auditIn = (context: DeploySimulation["before"]): Array<PlacedDiagnostic> =>
    audit(itemContext(context, item, context.read)).diagnostics.filter(({ severity }) => severity !== "info")
  const faults = auditIn(after)
  const old = new Set(faults.length > 0 ? auditIn(before).map(({ fingerprint }) => fingerprint) : [])
  const diagnostics = faults
    .filter(({ fingerprint }) => !old.has(fingerprint))
    .map((fault): PlacedDiagnostic => ({
      ...fault,
      severity: "warning",
      message: `This item is not in the deploy, which breaks it. ${fault.message}`,
      fix: "Adapt it and deploy it too, or take the change back.",
      fingerprint: `affected\n${fault.fingerprint}`,
    }))
  return { diagnostics, notChecked: [] }
}

/** The check as short steps, so that the caller can do other work between them. Pass their results to `concludeCheck`. */
export const loadCheckSteps = async (simulation: DeploySimulation): Promise<Array<() => ItemResult>> => {
  const { deployItems } = simulation
  const affectedItems = findAffectedItems(simulation)
  const audit = await loadAudit([...deployItems.map(({ item }) => item), ...affectedItems])
  return [
    ...deployItems.map((deployItem) => () => checkSentItem(simulation, deployItem, audit)),
    ...affectedItems.map((item) => () => checkAffectedItem(simulation, item, audit)),
  ]
}

export interface CheckConclusion extends RankedFaults {
  readonly verdict: Verdict
  readonly notChecked: ReadonlyArray<string>
}

const OFFLINE = "What changed on the server since the retrieve: this check read only local files."

/** What can make a deploy of a type fail, and is in no file. */
const ONLY_THE_SERVER_KNOWS = lookupTable<string>({
  automation: "Whether an automation is running at the moment of the deploy, in which case mcdev skips it.",
  journey: "Whether a journey can be published, which only Journey Builder's own validation tells.",
  query: "The server's own validation of a query.",
})

/** Adds what is wrong with the package as a whole to the results of the steps, and gives the verdict. */
export const concludeCheck = (
  { deployPackage, deployItems }: DeploySimulation,
  results: ReadonlyArray<ItemResult>,
  snapshot: Snapshot,
): CheckConclusion => {
  const isOffline = deployItems.some(({ isLookedUp }) => !isLookedUp)
  const ofPackage = runRules(PACKAGE_RULES, { ...deployPackage, offlineCopy: isOffline ? snapshot : undefined })
  const ofItems = results.flatMap(({ diagnostics }) => diagnostics)
  const ranked = rankFaults([...placeInFolder(ofPackage, deployPackage.folder), ...ofItems])
  const types = new Set(deployItems.map(({ item }) => item.metadataType))
  const onlyServerKnows = [...types].flatMap((type) => ONLY_THE_SERVER_KNOWS[type] ?? [])
  return {
    ...ranked,
    verdict: verdictOf(ranked),
    notChecked: [...(isOffline ? [OFFLINE] : []), ...onlyServerKnows, ...sumUpNotChecked(results)],
  }
}
