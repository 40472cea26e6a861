import { lstatSync } from "node:fs"
import { sep } from "node:path"
import { type DiskFile, diskFile, LocalFile } from "../../core/project/diskFile.ts"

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

type Answers = Omit<StatJob, "folders">

const rowCount = ({ rows }: Answers): number => rows.length / ROW_LENGTH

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

const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))

/** The files of one folder. It is a class for the same reason as `LocalFile`. */
export class ListedFiles {
  readonly realFolder: string
  readonly names: ReadonlyArray<string>
  readonly #firstRow: number
  /** Set once its batch has been sent. */
  answers: Answers | undefined

  constructor(realFolder: string, names: ReadonlyArray<string>, firstRow: number) {
    this.realFolder = realFolder
    this.names = names
    this.#firstRow = firstRow
  }

  /** The file of that name, if the helper has got to it and found nothing unusual. If not, the helper now leaves it. */
  lookedAt(position: number): DiskFile | undefined {
    const { answers, realFolder } = this
    const row = this.#firstRow + position
    if (answers === undefined) return undefined
    if (row < rowCount(answers) - Atomics.load(answers.done, 0)) {
      Atomics.store(answers.taken, 0, row + 1)
      return undefined
    }
    const cell = (column: number): number => answers.rows[row * ROW_LENGTH + column] as number
    if (cell(0) === 0) return undefined
    const name = this.names[position] ?? ""
    return new LocalFile({
      realFolder,
      name,
      target: undefined,
      inode: cell(0),
      bytes: cell(1),
      modifiedAt: cell(2),
      changedAt: cell(3),
    })
  }
}

/** Has the helper look at the files of each folder while its caller lists the next ones. */
export class StatAhead {
  readonly #send: (job: StatJob) => void
  #batch: Array<ListedFiles> = []
  #batchSize = 0

  constructor(send: (job: StatJob) => void) {
    this.#send = send
  }

  add(realFolder: string, names: ReadonlyArray<string>): ListedFiles {
    const listed = new ListedFiles(realFolder, names, this.#batchSize)
    this.#batch.push(listed)
    this.#batchSize += names.length
    if (this.#batchSize >= BATCH_SIZE) this.#sendBatch()
    return listed
  }

  #sendBatch(): void {
    const rows = new Float64Array(new SharedArrayBuffer(this.#batchSize * ROW_LENGTH * Float64Array.BYTES_PER_ELEMENT))
    const answers = { rows, taken: sharedCounter(), done: sharedCounter() }
    for (const listed of this.#batch) listed.answers = answers
    this.#send({ ...answers, folders: this.#batch.map(({ realFolder, names }) => ({ realFolder, names })) })
    this.#batch = []
    this.#batchSize = 0
  }
}
