import { lstatSync } from "node:fs"
import { sep } from "node:path"
import { type DiskFile, diskFile } from "../../core/project/diskFile.ts"

/** Fewer files than this are looked at in less time than a thread takes to start. */
const BATCH_SIZE = 2500
const ROW_LENGTH = 4

interface Names {
  readonly realFolder: string
  readonly names: ReadonlyArray<string>
}

/**
 * Answered in shared memory, so that each result can be used at once, without a message. The main thread works from the
 * first row and the helper from the last, so that no file is looked at twice.
 */
export interface StatJob {
  readonly folders: ReadonlyArray<Names>
  /** A row for each name. It stays zero for anything but an ordinary file. */
  readonly rows: Float64Array
  /** How many rows at the start the main thread has taken. */
  readonly taken: Int32Array
  /** How many rows at the end are final. */
  readonly done: Int32Array
}

const rowCount = ({ rows }: StatJob): number => rows.length / ROW_LENGTH

/** Runs on the helper thread. */
export const statAll = (job: StatJob): void => {
  const { folders, rows, taken, done } = job
  let row = rowCount(job)
  for (const { realFolder, names } of folders.toReversed()) {
    // oxlint-disable-next-line no-restricted-properties -- The helper thread has no Effect runtime.
    const now = Date.now()
    for (const name of names.toReversed()) {
      if (--row < Atomics.load(taken, 0)) return
      try {
        const stats = lstatSync(realFolder + sep + name)
        const { inode, bytes, modifiedAt, changedAt } = diskFile(realFolder, name, stats, now)
        if (stats.isFile() && stats.nlink === 1) rows.set([inode, bytes, modifiedAt, changedAt], row * ROW_LENGTH)
      } catch {
        // The row stays zero, so the main thread looks at this file itself.
      }
      Atomics.add(done, 0, 1)
    }
  }
}

const fileIn = (job: StatJob, row: number, realFolder: string, name: string): DiskFile | undefined => {
  const cell = (column: number): number => job.rows[row * ROW_LENGTH + column] as number
  if (row < rowCount(job) - Atomics.load(job.done, 0)) {
    Atomics.store(job.taken, 0, row + 1)
    return undefined
  }
  return cell(0) === 0
    ? undefined
    : { realFolder, name, target: undefined, inode: cell(0), bytes: cell(1), modifiedAt: cell(2), changedAt: cell(3) }
}

const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))

export interface ListedFiles {
  readonly names: ReadonlyArray<string>
  /** The file of that name, if the helper has got to it and found nothing unusual. */
  readonly lookedAt: (position: number) => DiskFile | undefined
}

/** Has the helper look at the files of each folder while its caller lists the next ones. */
export class StatAhead {
  readonly #send: (job: StatJob) => void
  #batch: { readonly folders: Array<Names>; size: number; job?: StatJob } = { folders: [], size: 0 }

  constructor(send: (job: StatJob) => void) {
    this.#send = send
  }

  add(realFolder: string, names: ReadonlyArray<string>): ListedFiles {
    const batch = this.#batch
    const firstRow = batch.size
    batch.folders.push({ realFolder, names })
    batch.size += names.length
    if (batch.size >= BATCH_SIZE) {
      batch.job = {
        folders: batch.folders,
        rows: new Float64Array(new SharedArrayBuffer(batch.size * ROW_LENGTH * Float64Array.BYTES_PER_ELEMENT)),
        taken: sharedCounter(),
        done: sharedCounter(),
      }
      this.#send(batch.job)
      this.#batch = { folders: [], size: 0 }
    }
    return {
      names,
      lookedAt: (position) => batch.job && fileIn(batch.job, firstRow + position, realFolder, names[position] ?? ""),
    }
  }
}
