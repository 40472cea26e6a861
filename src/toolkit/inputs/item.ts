import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { concat } from "../../core/base/collections.ts"
import { optionalText, requiredText } from "../../core/base/inputs.ts"
import { businessUnitInput, selectBusinessUnits } from "../../core/project/context.ts"
import { isReachableFromOthers, isShared, type UnitName, withParent } from "../../core/project/graph/resolve.ts"
import { type AmbiguousItem, findItem, type UnknownItem, relativeTo } from "../../core/project/items/find.ts"
import type { Item } from "../../core/project/items/item.ts"
import { typeFilter } from "../../core/project/items/typeFilter.ts"
import type { Project } from "../../core/project/project.ts"
import { type ProjectGraph, ProjectIndex } from "../../services/ProjectIndex.ts"
import { Workspace } from "../../services/Workspace.ts"

/** The input fields of a tool that can be narrowed to business units and a type. */
export const scopeInput = { ...businessUnitInput, metadataType: optionalText("Such as query") }

/** The input fields of a tool about one retrieved item. */
export const itemInput = { item: requiredText("Key, name or path"), ...scopeInput }

/** The project, business units and types that a call covers. */
export const openScope = Effect.fnUntraced(function* (input: Schema.Struct.Type<typeof scopeInput>) {
  const project = yield* Workspace.use((workspace) => workspace.open(input.workspaceRoot))
  const isNarrowed = input.credential !== undefined || input.businessUnit !== undefined
  const businessUnits = isNarrowed ? yield* Effect.fromResult(selectBusinessUnits(project, input)) : undefined
  return { project, businessUnits, isOfType: yield* Effect.fromResult(typeFilter(input.metadataType)) }
})

export type ScopeError = Effect.Error<ReturnType<typeof openScope>>

/**
 * The item that a call means, within the graph of the project. A question `onlyOfUsers` gets a graph that knows the
 * item's direct users: business units that cannot reach it are not read.
 */
export const openItem = Effect.fnUntraced(function* (
  input: Schema.Struct.Type<typeof itemInput>,
  onlyOfUsers = false,
): Effect.fn.Return<
  { project: Project; graph: ProjectGraph; item: Item },
  ScopeError | UnknownItem | AmbiguousItem,
  Workspace | ProjectIndex
> {
  const { project, businessUnits, isOfType } = yield* openScope(input)
  const nearby = businessUnits?.flatMap(withParent)
  const within = Effect.fnUntraced(function* (units?: ReadonlyArray<UnitName>) {
    const graph = yield* ProjectIndex.use((index) => index.graph(project, { businessUnits: units }))
    const own = businessUnits ? concat(businessUnits.map(graph.unit)) : graph.items
    const shared = concat(nearby?.map((unit) => graph.unit(unit).filter(isShared)) ?? [])
    const item = findItem(own, relativeTo(project, input.item), shared, { metadataType: input.metadataType, isOfType })
    return { project, graph, item: yield* Effect.fromResult(item) }
  })
  if (!onlyOfUsers) return yield* within()
  const found = yield* within(nearby)
  return nearby && isReachableFromOthers(found.item) ? yield* within() : found
})
