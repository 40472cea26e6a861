import type { ItemContent } from "../../core/project/items/build.ts"
import type { Detail } from "./detail.ts"
import type { Helper } from "./Helper.ts"
import type { ItemState } from "./ItemState.ts"
import { type FileToRead, toReadElsewhere } from "./reader.ts"

/** Fewer items than this are read in less time than a thread takes to start. */
const MIN_ITEMS = 400
const BATCH_SIZE = 50
/** Enough to keep the thread busy while this one is in a slice of its own work. */
const BATCHES_IN_FLIGHT = 16

/** Only what reading needs, since it is copied to the thread. */
export type MetadataToRead = readonly [
  path: string,
  extension: string,
  metadataType: string,
  fileKey: string,
  disk: FileToRead,
]

const metadataOf = ({ files }: ItemState): MetadataToRead => {
  const { path, extension, metadataType, fileKey, disk } = files.metadata
  return [path, extension, metadataType, fileKey, toReadElsewhere(disk)]
}

interface ItemToRead {
  readonly state: ItemState
  /** Set if the helper has read the item's JSON. */
  readonly ofMetadata?: ItemContent
}

/**
 * Hands out the items to read, while the helper thread reads their JSON files in advance. JSON is a fifth of the files
 * but half of the work, so little data has to pass between the threads.
 */
export class ReadAhead {
  readonly #helper: Helper
  readonly #detail: Detail
  readonly #root: string
  readonly #waiting: Array<ItemState> = []
  readonly #ready: Array<ItemToRead> = []
  /** Of `#waiting`, how many have been sent, and how many answered. */
  #sent = 0
  #answered = 0

  constructor(helper: Helper, detail: Detail, root: string) {
    this.#helper = helper
    this.#detail = detail
    this.#root = root
    helper.listen((contents) => this.#receive(contents))
  }

  /** All items are added before the first is taken. */
  add(states: ReadonlyArray<ItemState>): void {
    for (const state of states) this.#waiting.push(state)
    if (this.#waiting.length >= MIN_ITEMS) this.#send()
  }

  /** An item that the helper has prepared, or else the one that it would get to last. */
  next(): ItemToRead | undefined {
    if (this.#ready.length > 0 || this.#waiting.length <= this.#answered) return this.#ready.pop()
    return { state: this.#waiting.pop() as ItemState }
  }

  #send(): void {
    while (this.#sent < Math.min(this.#waiting.length, this.#answered + BATCHES_IN_FLIGHT * BATCH_SIZE)) {
      const batch = this.#waiting.slice(this.#sent, this.#sent + BATCH_SIZE)
      this.#sent += batch.length
      this.#helper.send({ files: JSON.stringify(batch.map(metadataOf)), detail: this.#detail, root: this.#root })
    }
  }

  #receive(json: string): void {
    for (const ofMetadata of JSON.parse(json) as Array<ItemContent>) {
      const state = this.#waiting[this.#answered++]
      if (state !== undefined) this.#ready.push({ state, ofMetadata })
    }
    this.#send()
  }
}
