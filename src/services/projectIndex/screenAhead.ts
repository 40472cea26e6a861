// Has the helper thread screen files for an audit, while this thread applies the rules to the items before them.
import type { Screening } from "../../core/analysis/rules/context.ts"
import {
  type FileKind,
  type FileScreening,
  kindOfFile,
  makeScreener,
  UNSCREENED,
} from "../../core/analysis/rules/screening.ts"
import type { DiskFile } from "../../core/project/diskFile.ts"
import { type ItemOutline, sourceFilesOf } from "../../core/project/items/item.ts"
import type { ItemFile } from "../../core/project/layout/itemFiles.ts"
import { type FileView, openLocalView } from "../ProjectFiles.ts"
import type { IndexedFile } from "./indexedFile.ts"
import { fileToRead, type FileToRead, REFUSED, toReadElsewhere } from "./reader.ts"

/** Fewer items than this are screened in less time than a thread takes to start. */
const MIN_ITEMS = 400
/** In files. A larger batch outlives two garbage collections, and then stays in memory until the audit ends. */
const BATCH_SIZE = 200

/** Each screening is stored as its position here, plus one. Zero stands for a file that is not screened yet. */
const SCREENINGS: ReadonlyArray<FileScreening> = [false, true].flatMap((isSound) =>
  [false, true].map((mayHoldCode) => ({ isSound, mayHoldCode })),
)
const numberOf = ({ isSound, mayHoldCode }: FileScreening): number => 1 + 2 * Number(isSound) + Number(mayHoldCode)

type FileToScreen = readonly [file: FileToRead, kind: FileKind]

/** Answered in shared memory, so that each result can be used at once, without a message. */
export interface ScreenJob {
  readonly root: string
  /** As JSON, which is quicker than a structured clone. */
  readonly toScreen: string
  readonly screenings: Uint8Array
}

const screenerOf = (view: FileView): ((disk: DiskFile, kind: FileKind) => FileScreening) => {
  const screen = makeScreener()
  return (disk, kind) => {
    const bytes = disk.name === REFUSED.name ? "not-a-file" : view.borrow(disk)
    return typeof bytes === "string" ? UNSCREENED : screen(bytes, kind)
  }
}

/** Gives what does the jobs of one audit on the helper thread. */
export const screenJobRunner = (root: string): ((job: ScreenJob) => void) => {
  const screen = screenerOf(openLocalView(root))
  return ({ toScreen, screenings }) => {
    for (const [position, [file, kind]] of (JSON.parse(toScreen) as Array<FileToScreen>).entries()) {
      if (Atomics.load(screenings, position) !== 0) continue
      Atomics.store(screenings, position, numberOf(screen(fileToRead(file), kind)))
    }
  }
}

const diskOf = (file: ItemFile): DiskFile => (file as IndexedFile).disk

/** Where the helper puts the screenings of an item's files, in the order of `sourceFilesOf`. */
interface Place {
  readonly screenings: Uint8Array
  readonly first: number
}

/** Sends the files in batches, so that the helper starts early and holds little. What fills no batch is not sent. */
const sendInBatches = (
  root: string,
  items: ReadonlyArray<ItemOutline>,
  send: (job: ScreenJob) => void,
): ReadonlyMap<ItemOutline, Place> => {
  const places = new Map<ItemOutline, Place>()
  let files: Array<FileToScreen> = []
  let batch: Array<{ readonly item: ItemOutline; readonly first: number }> = []
  for (const item of items) {
    batch.push({ item, first: files.length })
    for (const file of sourceFilesOf(item)) files.push([toReadElsewhere(diskOf(file)), kindOfFile(file)])
    if (files.length < BATCH_SIZE) continue
    const screenings = new Uint8Array(new SharedArrayBuffer(files.length))
    send({ root, toScreen: JSON.stringify(files), screenings })
    for (const sent of batch) places.set(sent.item, { screenings, first: sent.first })
    files = []
    batch = []
  }
  return places
}

/** Gives the screening of an item's files: the helper's if it has got that far, or else one made now. */
export const screenAhead = (
  view: FileView,
  items: ReadonlyArray<ItemOutline>,
  send: (job: ScreenJob) => void,
): ((item: ItemOutline) => Screening) => {
  const places = sendInBatches(view.root, items.length >= MIN_ITEMS ? items : [], send)
  const screenNow = screenerOf(view)
  const screenFile = (file: ItemFile, position: number, place: Place | undefined): FileScreening => {
    const known = place && SCREENINGS[Atomics.load(place.screenings, place.first + position) - 1]
    const screening = known ?? screenNow(diskOf(file), kindOfFile(file))
    if (place && !known) Atomics.store(place.screenings, place.first + position, numberOf(screening))
    return screening
  }
  const screenItem = (item: ItemOutline): Screening => {
    const place = places.get(item)
    const suspectFiles: Array<ItemFile> = []
    const filesWithCode = new Set<ItemFile>()
    sourceFilesOf(item).forEach((file, position) => {
      const { isSound, mayHoldCode } = screenFile(file, position, place)
      if (!isSound) suspectFiles.push(file)
      if (mayHoldCode) filesWithCode.add(file)
    })
    return { suspectFiles, filesWithCode }
  }
  // All rules are applied to one item before the next.
  let last: { readonly item: ItemOutline; readonly screening: Screening } | undefined
  return (item) => {
    if (last?.item !== item) last = { item, screening: screenItem(item) }
    return last.screening
  }
}
