/** Which of our runs wrote a file, by their records. It only reads. */
import * as path from "node:path"
import * as Effect from "effect/Effect"
import { contains, isBuild, isEdit, ruleFor } from "../../core/mcdev/run/backupScopes.ts"
import { altersBytes, type Change, type Original } from "../../core/mcdev/run/changes.ts"
import type { DiskFailed } from "../../core/mcdev/run/errors.ts"
import { collect, statOf } from "../disk.ts"
import type { Settings } from "../Settings.ts"
import { list, type Operation, readOriginal, readResult } from "./store.ts"

/** What a file held before builds overwrote it: `absent` if a build created it, `unknown` if the copy is pruned. */
export type BeforeBuild = Uint8Array | "absent" | "unknown"

export type FileVersion = Pick<Original, "size" | "modifiedAt">

export interface Built {
  readonly build: Operation
  readonly change: Change
}

/** The time tells a build's output from the same bytes saved again by a deploy. Undo keeps it, to a millisecond. */
const isSameWrite = (one: FileVersion, other: FileVersion): boolean =>
  one.size === other.size && Math.abs(one.modifiedAt - other.modifiedAt) <= 1

/** Newest first; none if there is nothing to look up. */
const operationsFor = (
  root: string,
  wanted: { readonly size: number },
): Effect.Effect<Array<Operation>, DiskFailed, Settings> => (wanted.size === 0 ? Effect.succeed([]) : list(root))

const changesOf = (operation: Operation): Effect.Effect<ReadonlyArray<Change>> =>
  Effect.match(readResult(operation), { onSuccess: ({ changes }) => changes, onFailure: () => [] })

/**
 * Of these files, each with the hash of some content, those whose content one of our builds or deploys made from other
 * local files. What a retrieve wrote is not among them: it may be the only copy of what the server once held.
 */
export const generatedAmong = Effect.fnUntraced(function* (
  root: string,
  hashes: ReadonlyMap<string, string>,
): Effect.fn.Return<ReadonlySet<string>, DiskFailed, Settings> {
  const generated = new Set<string>()
  for (const operation of yield* operationsFor(root, hashes)) {
    const { record } = operation
    if (generated.size === hashes.size) break
    if (record.command !== "deploy" && !isBuild(record)) continue
    for (const { path: file, after } of (yield* changesOf(operation)).filter(altersBytes)) {
      if (after && after.hash === hashes.get(file) && ruleFor(record.scopes, file) !== "download") generated.add(file)
    }
  }
  return generated
})

/** Of these files, those that one of our own edits created. */
export const createdByEdits = Effect.fn("Transaction.createdByEdits")(function* (
  root: string,
  files: ReadonlySet<string>,
): Effect.fn.Return<ReadonlySet<string>, DiskFailed, Settings> {
  const edits = (yield* operationsFor(root, files)).filter(({ record }) => isEdit(record))
  const changes = (yield* Effect.forEach(edits, changesOf)).flat()
  return new Set(changes.flatMap(({ kind, path: file }) => (kind === "created" && files.has(file) ? file : [])))
})

/** Of these versions of files, those that one of our builds wrote. Of several builds in a row it gives the first. */
export const traceBuilds = Effect.fnUntraced(function* (
  root: string,
  versions: Iterable<readonly [path: string, version: FileVersion]>,
): Effect.fn.Return<ReadonlyMap<string, Built>, DiskFailed, Settings> {
  const traced = new Map<string, FileVersion | undefined>(versions)
  const found = new Map<string, Built>()
  const operations = yield* operationsFor(root, traced)
  for (const build of operations.filter(({ record }) => record.settled?.succeeded && isBuild(record))) {
    for (const change of yield* changesOf(build)) {
      const version = traced.get(change.path)
      if (!version || !change.after || !isSameWrite(version, change.after)) continue
      if (ruleFor(build.record.scopes, change.path) !== "build") continue
      traced.set(change.path, change.before)
      found.set(change.path, { build, change })
    }
  }
  return found
})

/**
 * A test for whether a file was last written during one of our retrieves or successful deploys. It then shows the
 * server, even if it equals a build's output.
 */
export const savedFromServer = (
  root: string,
  files: { readonly size: number },
): Effect.Effect<(file: string, modifiedAt: number) => boolean, never, Settings> =>
  Effect.map(
    Effect.orElseSucceed(operationsFor(root, files), () => []),
    (operations) => {
      const runs = operations.flatMap(({ record: { command, settled, scopes, startedAt, ending } }) =>
        ending && (command === "retrieve" || (command === "deploy" && settled?.succeeded))
          ? { scopes, from: Date.parse(startedAt), until: Date.parse(ending.finishedAt) + 1 }
          : [],
      )
      return (file, time) =>
        runs.some(({ scopes, from, until }) => from <= time && time <= until && scopes.some((s) => contains(s, file)))
    },
  )

/** Of these files, those that are still as one of our builds wrote them, each with what it held before. */
export const beforeBuilds = Effect.fn("Transaction.beforeBuilds")(function* (
  root: string,
  files: Iterable<string>,
): Effect.fn.Return<ReadonlyMap<string, BeforeBuild>, DiskFailed, Settings> {
  const versions = yield* collect(files, (file) => {
    const stats = statOf(path.join(root, file))
    return stats && ([file, { size: stats.size, modifiedAt: stats.mtimeMs }] as const)
  })
  const contents = yield* collect(yield* traceBuilds(root, versions), ([file, { build, change }]) => {
    const before: BeforeBuild = change.kind === "created" ? "absent" : (readOriginal(build, file) ?? "unknown")
    return [file, before] as const
  })
  return new Map(contents)
})
