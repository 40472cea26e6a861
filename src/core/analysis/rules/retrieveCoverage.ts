// How much of what a business unit's items name is on disk. That shows how far its retrieved copy can be trusted.
import { memoize, memoizeByText } from "../../base/collections.ts"
import { itemsOfType, type Unit } from "../../project/graph/directory.ts"
import type { Graph } from "../../project/graph/graph.ts"
import { targetType, type UnitName } from "../../project/graph/resolve.ts"
import { foldName, type Item } from "../../project/items/item.ts"
import { businessUnitName, PARENT_BU } from "../../project/project.ts"
import type { Reference } from "../../project/references/reference.ts"

/** The business unit that a reference looks in first. */
export const homeOf = ({ credential, businessUnit }: UnitName, { shared }: Reference): UnitName => ({
  credential,
  businessUnit: shared ? PARENT_BU : businessUnit,
})

/** The names, in lower case, by which items of one type are asked for in one business unit. */
interface NamedTargets {
  readonly found: Set<string>
  readonly missing: Set<string>
  /** Those of the missing that JSON names. */
  readonly missingInJson: Set<string>
  /** Those of the missing that mcdev had found on the server when it wrote an `r__` property. */
  readonly missingThoughSeen: Set<string>
  /** What is named although none of its kind is retrieved. */
  readonly notRetrieved: Set<string>
}

const noTargets = (): NamedTargets => ({
  found: new Set(),
  missing: new Set(),
  missingInJson: new Set(),
  missingThoughSeen: new Set(),
  notRetrieved: new Set(),
})

const collectTargets = (graph: Graph, home: UnitName, type: string): NamedTargets => {
  const targets = noTargets()
  const { credential, businessUnit } = home
  const users =
    businessUnit === PARENT_BU ? graph.items.filter((item) => item.credential === credential) : graph.unit(home)
  for (const from of users) {
    for (const reference of from.references) {
      if (reference.tentative || reference.optional || reference.preview || targetType(reference) !== type) continue
      if (homeOf(from, reference).businessUnit !== businessUnit) continue
      const { status } = graph.resolve(from, reference)
      const name = foldName(reference.value)
      if (status === "found") targets.found.add(name)
      if (status === "not-retrieved") targets.notRetrieved.add(name)
      if (status !== "missing") continue
      targets.missing.add(name)
      if (reference.origin === "json") targets.missingInJson.add(name)
      if (reference.via.startsWith("r__")) targets.missingThoughSeen.add(name)
    }
  }
  return targets
}

const knownTargets = memoize((_: Graph) => memoizeByText((): { targets?: NamedTargets } => ({})))

export const namedTargets = (graph: Graph, home: UnitName, type: string): NamedTargets =>
  (knownTargets(graph)(`${businessUnitName(home)} ${type}`).targets ??= collectTargets(graph, home, type))

/** Whether more items of a type are named and missing in a business unit than are on disk. */
export const seemsRetrievedInPart = (graph: Graph, home: UnitName, type: string): boolean =>
  namedTargets(graph, home, type).missing.size > itemsOfType(graph.unit(home), type).length

/** The day of the latest change that these items show, if any has a date. */
export const lastChangeIn = memoize((items: Unit<Item>): string | undefined =>
  items.reduce<string | undefined>(
    (latest, { modifiedDate = "" }) => (modifiedDate > (latest ?? "") ? modifiedDate : latest),
    undefined,
  ),
)
