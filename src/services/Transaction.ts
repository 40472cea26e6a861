/**
 * Every change to a project's files, by mcdev or by an edit of our own, goes through here: lock the project, back up the
 * files at stake, make the change, record it. A recorded change is an operation, and can be undone.
 *
 * An operation is settled once its files have been compared with the backup, those that must come back by themselves have
 * come back, and its result is stored. What a crash leaves unsettled is settled by whoever locks the project next.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Page, PageRequest } from "../core/base/paging.ts"
import type { KeptWrite } from "../core/mcdev/deploy/deployment.ts"
import type { SeenByRuns } from "../core/mcdev/deploy/earlierVersion.ts"
import type { ItemName } from "../core/mcdev/deploy/itemVersion.ts"
import type { PutBack } from "../core/mcdev/run/changes.ts"
import type {
  BackupFailed,
  DiskFailed,
  EditFailed,
  FileChanged,
  ReadOnly,
  UnknownOperation,
  UnsafeToWrite,
} from "../core/mcdev/run/errors.ts"
import type { Journal } from "../core/mcdev/run/journal.ts"
import type { Ending, OperationRecord, PackedFile } from "../core/mcdev/run/record.ts"
import type { Observation } from "../core/mcdev/run/report.ts"
import type { UnitName } from "../core/project/graph/resolve.ts"
import type { Project } from "../core/project/project.ts"
import type { Git } from "./Git.ts"
import { lazyService } from "./lazyService.ts"
import type { GuardError, Lease, ProjectGuard, ProjectStatus } from "./ProjectGuard.ts"
import { Settings } from "./Settings.ts"
import type { WritesToKeep } from "./transaction/keptVersions.ts"
import { hasPending } from "./transaction/projectFolders.ts"
import type { BeforeBuild, Built, FileVersion } from "./transaction/provenance.ts"
import type { Operation, StoreError } from "./transaction/store.ts"

export type { BeforeBuild, Operation }

export type LockError = ReadOnly | GuardError | StoreError
export type ApplyError = BackupFailed | UnsafeToWrite | StoreError

/** What is recorded of a change before it is made. `scopes` are the files and folders to back up. */
export type Description = Omit<
  OperationRecord,
  "version" | "id" | "projectRoot" | "startedAt" | "head" | "notices" | "ending" | "undoneAt" | "settled"
>

/** An operation whose record and backup are safely on disk, so that the project may now be changed. */
export interface Begun {
  readonly operation: Operation
  /** Where to note each write and removal before making it. A change that is not noted counts as a person's. */
  readonly journal: Journal
  /** Call it before a child process gets its command. The project stays locked for as long as that child runs. */
  readonly recordChild: Lease["recordChild"]
  /** Adds a line to the operation's output. */
  readonly print: (line: string) => void
  /** Returns when any server has asked to cancel the operation. */
  readonly untilCancelRequested: Effect.Effect<void>
}

export interface Lock {
  /** The id that the operation will have. */
  readonly id: string
  /**
   * Backs up, lets `work` change the project, and settles. Call it once. If the backup fails or is interrupted, no trace
   * is left. From then on nothing is interrupted but the parts of `work` that allow it.
   */
  readonly apply: <Needs>(
    description: Description,
    work: (begun: Begun) => Effect.Effect<Ending, never, Needs>,
  ) => Effect.Effect<Operation, ApplyError, Needs>
}

export interface FileEdit {
  /** Relative to the project's root, with forward slashes. */
  readonly path: string
  /** The bytes that the caller read. Undefined if the file must not exist yet. */
  readonly before: Uint8Array | undefined
  /** Undefined to remove the file. */
  readonly after: Uint8Array | undefined
}

export interface Edit {
  readonly project: Pick<Project, "root" | "directories">
  /** One line for the list of operations, such as `rename-field Orders.Total to Amount`. */
  readonly summary: string
  readonly files: ReadonlyArray<FileEdit>
}

/** A file as it was before an operation. */
export interface FormerFile extends Pick<PackedFile, "size" | "modifiedAt" | "stamp"> {
  /** Undefined once the operation is settled. */
  readonly read: () => Buffer | undefined
}

/** What an unsettled operation has changed. It follows the operation as that goes on. Paths are relative to the project. */
export interface ChangesSoFar {
  /** What lay at this path before. It is `as-on-disk` if the operation leaves it alone, or a person has saved it since. */
  readonly before: (path: string) => FormerFile | "absent" | "as-on-disk"
  readonly backedUp: ReadonlyArray<string>
  /** The files that it has written or removed. */
  readonly touched: () => ReadonlyArray<string>
}

export interface Unsettled {
  readonly record: OperationRecord
  /** Undefined until it has changed something. */
  readonly changes: ChangesSoFar | undefined
}

export interface TransactionService {
  /** Locks the project until the scope closes, and settles what a crash left open. It never waits for another operation. */
  readonly lock: (root: string) => Effect.Effect<Lock, LockError, Scope.Scope>
  /** Writes all of these files or none, as one operation. It refuses if a file no longer holds what the caller read. */
  readonly edit: (edit: Edit) => Effect.Effect<OperationRecord, FileChanged | EditFailed | LockError | ApplyError>
  /** Puts each file back as it was before the operation, unless it was edited since. A second undo takes up what the first left. */
  readonly undo: (operation: Operation) => Effect.Effect<ReadonlyArray<PutBack>, LockError>
  /** Asks whichever server runs the operation to end it. If that server has died, the operation is settled now. */
  readonly cancel: (operation: Operation) => Effect.Effect<void, LockError>
  /** Stores what a begun run is about to send, and the live versions that it replaces. */
  readonly keepWrites: (operation: Operation, writes: WritesToKeep) => Effect.Effect<void, DiskFailed>

  // The rest only reads.

  /** Whether an operation holds the project. */
  readonly status: (root: string) => Effect.Effect<ProjectStatus, GuardError>
  /** The operation that is running in the project, or has crashed there, if any. */
  readonly unsettled: (root: string) => Effect.Effect<Unsettled | undefined>
  /** An operation of any project. If that project's folder has been renamed to one of `roots`, the record has the new name. */
  readonly find: (id: string, roots: ReadonlyArray<string>) => Effect.Effect<Operation, StoreError | UnknownOperation>
  /** A project's operations, newest first. */
  readonly list: (root: string) => Effect.Effect<ReadonlyArray<Operation>, DiskFailed>
  /** How far the operation has got by now. */
  readonly observe: (operation: Operation) => Effect.Effect<Observation, GuardError | StoreError>
  readonly output: (operation: Operation, page: PageRequest) => Effect.Effect<Page<string>, DiskFailed>
  readonly lastOutputLine: (operation: Operation) => Effect.Effect<string | undefined>

  /** Of these versions of files, those that one of our builds wrote. Of several builds in a row it gives the first. */
  readonly traceBuilds: (
    root: string,
    versions: Iterable<readonly [path: string, version: FileVersion]>,
  ) => Effect.Effect<ReadonlyMap<string, Built>, DiskFailed>
  /** Of these files, those that one of our own edits created. */
  readonly createdByEdits: (root: string, files: ReadonlySet<string>) => Effect.Effect<ReadonlySet<string>, DiskFailed>
  /** Of these files, those that are still as one of our builds wrote them, each with what it held before. */
  readonly beforeBuilds: (
    root: string,
    files: Iterable<string>,
  ) => Effect.Effect<ReadonlyMap<string, BeforeBuild>, DiskFailed>
  /** A test for whether a file was last written during one of our retrieves or successful deploys. */
  readonly savedFromServer: (
    root: string,
    files: { readonly size: number },
  ) => Effect.Effect<(file: string, modifiedAt: number) => boolean>
  /** What each write of a settled run did, with its versions. Undefined if the run never got as far as writing items. */
  readonly keptWrites: (operation: Operation) => Effect.Effect<ReadonlyArray<KeptWrite> | undefined, StoreError>
  /** The versions of these items that our own operations sent, downloaded or built over, by each item's identity. */
  readonly seenByRuns: (
    root: string,
    unit: UnitName,
    items: ReadonlyArray<ItemName>,
  ) => Effect.Effect<ReadonlyMap<string, SeenByRuns>, DiskFailed>
}

export type TransactionNeeds = Settings | Git | ProjectGuard

/** Every read of a project asks for `unsettled`, and should not have to load the rest of this service. */
const loadingOnlyIfPending = (service: TransactionService): Effect.Effect<TransactionService, never, Settings> =>
  Settings.useSync((settings) => ({
    ...service,
    unsettled: (root) =>
      Effect.flatMap(Effect.provideService(hasPending(root), Settings, settings), (isPending) =>
        isPending ? service.unsettled(root) : Effect.undefined,
      ),
  }))

export class Transaction extends Context.Service<Transaction, TransactionService>()("sfmc-devtools-mcp/Transaction") {
  static readonly layer: Layer.Layer<Transaction, never, TransactionNeeds> = Layer.effect(
    this,
    lazyService(
      () => import("./transaction/make.ts"),
      [
        "lock",
        "edit",
        "undo",
        "cancel",
        "status",
        "unsettled",
        "find",
        "list",
        "observe",
        "output",
        "lastOutputLine",
        "traceBuilds",
        "beforeBuilds",
        "createdByEdits",
        "savedFromServer",
        "keepWrites",
        "keptWrites",
        "seenByRuns",
      ],
    ).pipe(Effect.flatMap(loadingOnlyIfPending)),
  )
}
