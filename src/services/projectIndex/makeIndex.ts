// The index of a project's items. Each question first refreshes the areas (one BU in one root folder) that it covers:
// FolderTree lists the folders and checks their files, AreaIndex groups the files into items, and readItems reads the
// items that changed. In a large project a helper thread works ahead; no answer waits for it or depends on it.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Scope as EffectScope } from "effect/Scope"
import type { Screening } from "../../core/analysis/rules/context.ts"
import { concat, memoize } from "../../core/base/collections.ts"
import type { Unit } from "../../core/project/graph/directory.ts"
import { type Graph, graphOfUnits } from "../../core/project/graph/graph.ts"
import { makeResolver, type Resolver } from "../../core/project/graph/resolve.ts"
import { buildItem, type Metadata, parseMetadata, type ReadFile } from "../../core/project/items/build.ts"
import type { IndexFinding } from "../../core/project/items/findings.ts"
import { type FileProblem, type Item, type ItemOutline } from "../../core/project/items/item.ts"
import type { Area, RootKind } from "../../core/project/layout/areas.ts"
import type { Project } from "../../core/project/project.ts"
import { CheckedInThisCall } from "../CallContext.ts"
import { type FileView, ProjectFiles } from "../ProjectFiles.ts"
import { Settings } from "../Settings.ts"
import { forEachInSlices } from "../slices.ts"
import type { Detail } from "./detail.ts"
import { Helper } from "./Helper.ts"
import type { IndexedFile } from "./indexedFile.ts"
import type { ItemState } from "./ItemState.ts"
import { listFolders, type OpenArea, OpenAreas, rootsIn, type Scope, checkFiles } from "./OpenAreas.ts"
import { makeReader, REFUSED } from "./reader.ts"
import { readItems } from "./readItems.ts"
import { loadScanner } from "./scanner.ts"
import { StatAhead } from "./StatAhead.ts"

interface AreaListing {
  readonly area: Area
  /** Item by item, in the order of their paths. */
  readonly files: ReadonlyArray<IndexedFile>
  /** By metadata type. `savedAt` is when the newest of its files was written, in milliseconds since 1970. */
  readonly types: ReadonlyMap<string, { readonly items: number; readonly savedAt: number }>
}

interface Listing {
  readonly areas: ReadonlyArray<AreaListing>
  readonly findings: ReadonlyArray<IndexFinding>
}

export interface ProjectGraph extends Graph {
  /** What lies in the folders and is no part of the graph. */
  readonly findings: () => ReadonlyArray<IndexFinding>
}

/** Each method first brings the part that it needs up to date, and reads no more than it must. */
export interface ProjectIndexService {
  /** The files, none of which is opened. */
  readonly listing: (project: Project, scope?: Scope) => Effect.Effect<Listing>
  /** The items as their JSON shows them. */
  readonly outlines: (project: Project, scope?: Scope) => Effect.Effect<ReadonlyArray<ItemOutline>>
  /** The items with their references. */
  readonly items: (project: Project, scope?: Scope) => Effect.Effect<ReadonlyArray<Item>>
  /** One item with its references, which is quick even if no other code has been read yet. */
  readonly item: (project: Project, outline: ItemOutline) => Effect.Effect<Item>
  /** An item's JSON file, read now. */
  readonly metadata: (project: Project, item: ItemOutline) => Effect.Effect<Metadata | FileProblem>
  /** Resolves references among the items of one kind of root, without reading their code. */
  readonly resolver: (
    project: Project,
    rootKind: RootKind,
    businessUnits?: Scope["businessUnits"],
  ) => Effect.Effect<Resolver<ItemOutline>>
  /** The graph of the retrieved items. */
  readonly graph: (project: Project, scope?: Omit<Scope, "rootKinds">) => Effect.Effect<ProjectGraph>
  /** A fast way to read the files of items from this index. The bytes belong to the caller. */
  readonly reader: (project: Project) => Effect.Effect<ReadFile>
  /** Visits many items with such a reader, without blocking other calls. */
  readonly readEach: <T extends ItemOutline>(
    project: Project,
    items: ReadonlyArray<T>,
    visit: (item: T, read: ReadFile) => void,
  ) => Effect.Effect<void>
  /** Screens the files of these items for an audit. A second thread works ahead until the scope closes. */
  readonly screener: (
    project: Project,
    items: ReadonlyArray<ItemOutline>,
  ) => Effect.Effect<(item: ItemOutline) => Screening, never, EffectScope>
}

// An area's states stay the same array until a file changes, so whatever derives from them is computed once.
const filesIn = memoize((states: ReadonlyArray<ItemState>) =>
  states.flatMap(({ files }) => [files.metadata, ...files.companions]).filter(({ disk }) => disk !== REFUSED),
)
const outlinesIn = memoize((states: ReadonlyArray<ItemState>): Unit =>
  states.map((state) => state.outline as ItemOutline),
)
const typesIn = memoize((states: ReadonlyArray<ItemState>): AreaListing["types"] => {
  const types = new Map<string, { items: number; savedAt: number }>()
  for (const { files } of states) {
    const { items = 0, savedAt = 0 } = types.get(files.metadata.metadataType) ?? {}
    types.set(files.metadata.metadataType, {
      items: items + 1,
      savedAt: Math.max(savedAt, files.metadata.disk.modifiedAt),
    })
  }
  return types
})

const itemsIn = memoize((states: ReadonlyArray<ItemState>): Unit<Item> => states.map((state) => state.item as Item))

const listingOf = (area: OpenArea): Effect.Effect<AreaListing> =>
  Effect.map(checkFiles(area), (states) => ({ area: area.index.area, files: filesIn(states), types: typesIn(states) }))

export const make: Effect.Effect<ProjectIndexService, never, ProjectFiles | Settings | EffectScope> = Effect.gen(
  function* () {
    const files = yield* ProjectFiles
    const { helperThread } = yield* Effect.promise(() => import("./helperThread.ts"))
    const areas = new OpenAreas((yield* Settings).cacheDirectory)
    yield* Effect.addFinalizer(() => Effect.sync(() => areas.close()))
    const reader = (project: Project): Effect.Effect<ReadFile> =>
      Effect.map(files.open(project), ({ read }) => makeReader(read))

    const helperFor = ({ watcher }: FileView): Effect.Effect<Helper, never, EffectScope> =>
      Effect.acquireRelease(
        Effect.sync(() => new Helper(watcher && helperThread.url)),
        (helper) => Effect.sync(() => helper.stop()),
      )

    /** Brings the areas in scope up to date with every file saved before now, and then reads from them. */
    const refresh = Effect.fnUntraced(function* <Result>(
      project: Project,
      scope: Scope,
      read: (areas: ReadonlyArray<OpenArea>, view: FileView, helper: Helper) => Effect.Effect<Result>,
    ) {
      const startedAt = yield* Clock.currentTimeMillis
      const view = yield* files.open(project, { folders: rootsIn(project, scope).map(({ path }) => path) })
      if (view.watcher) yield* view.watcher.catchUp
      const helper = yield* helperFor(view)
      const ahead = new StatAhead((job) => helper.send(job))
      const opened = areas.open(project, scope, { view, ahead, startedAt, checked: yield* CheckedInThisCall })
      // All areas are listed before any is checked, so that the helper thread has a head start on checking.
      yield* Effect.forEach(opened.areas, listFolders)
      const result = yield* read(opened.areas, view, helper)
      return { result, findings: () => concat([opened.findings, ...opened.areas.map(({ index }) => index.findings())]) }
    }, Effect.scoped)

    const itemStates = (project: Project, scope: Scope | undefined, detail: Detail) =>
      refresh(project, scope ?? {}, (opened, view, helper) => readItems(opened, detail, view, helper))

    return {
      listing: (project, scope = {}) =>
        Effect.map(
          refresh(project, scope, (opened) => Effect.forEach(opened, listingOf)),
          ({ result, findings }) => ({
            areas: result,
            findings: findings(),
          }),
        ),
      outlines: (project, scope) =>
        Effect.map(itemStates(project, scope, "outline"), ({ result }) => concat(result.map(outlinesIn))),
      items: (project, scope) =>
        Effect.map(itemStates(project, scope, "item"), ({ result }) => concat(result.map(itemsIn))),
      item: Effect.fnUntraced(function* (project, outline) {
        if ("references" in outline) return outline as Item
        return buildItem(outline.files, yield* reader(project), yield* Effect.promise(loadScanner))
      }),
      metadata: (project, item) =>
        Effect.map(reader(project), (read) => parseMetadata(item.path, read(item.files.metadata))),
      resolver: (project, rootKind, businessUnits) =>
        Effect.map(itemStates(project, { rootKinds: [rootKind], businessUnits }, "outline"), ({ result }) =>
          makeResolver(result.map(outlinesIn)),
        ),
      graph: (project, scope) =>
        Effect.map(itemStates(project, scope, "item"), ({ result, findings }) => ({
          ...graphOfUnits(result.map(itemsIn)),
          findings,
        })),
      reader,
      readEach: Effect.fnUntraced(function* (project, items, visit) {
        const read = yield* reader(project)
        yield* forEachInSlices(items, "Reading items", (item) => visit(item, read))
      }),
      screener: Effect.fnUntraced(function* (project, items) {
        const { screenAhead } = yield* Effect.promise(() => import("./screenAhead.ts"))
        const view = yield* files.open(project)
        const helper = yield* helperFor(view)
        return screenAhead(view, items, (job) => helper.send(job))
      }),
    } satisfies ProjectIndexService
  },
)
