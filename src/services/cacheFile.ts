// Keeps what took long to work out across restarts. Any such file may be deleted at any time.
import { hash, randomUUID } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"
import { performance } from "node:perf_hooks"
import { fileURLToPath } from "node:url"
import { PRODUCT } from "../core/base/product.ts"

const UNUSED_AFTER_MILLISECONDS = 30 * 24 * 60 * 60 * 1000
const CHECKSUM_LENGTH = 40
/** The file is written again once this share of its content has been worked out anew. */
const SAVE_AT = 0.01
/** No answer waits for the writing: it is left for a pause, or the end. */
const PAUSE_MILLISECONDS = 2000

// Another build may read the same files differently, so the build is part of the checksum.
const checksum = (body: Buffer): string =>
  hash("sha1", `${PRODUCT.version} ${fs.statSync(fileURLToPath(import.meta.url)).mtimeMs} ${hash("sha1", body)}`)

const loadCache = (file: string): unknown => {
  try {
    const bytes = fs.readFileSync(file)
    const body = bytes.subarray(CHECKSUM_LENGTH)
    const isIntact = bytes.toString("latin1", 0, CHECKSUM_LENGTH) === checksum(body)
    return isIntact ? JSON.parse(body.toString()) : undefined
  } catch {
    return undefined
  }
}

const removeUnused = (folder: string): void => {
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    const { atimeMs, mtimeMs } = fs.statSync(file)
    // oxlint-disable-next-line no-restricted-properties -- Compared with the dates of files, which the system's clock sets.
    if (Date.now() - Math.max(atimeMs, mtimeMs) > UNUSED_AFTER_MILLISECONDS) fs.rmSync(file)
  }
}

/** Replaces the file in one step, so that servers can share it. A full or read-only folder only costs time. */
const saveCache = (file: string, content: unknown): void => {
  const draft = `${file}.${randomUUID()}`
  try {
    const body = Buffer.from(JSON.stringify(content))
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
    fs.writeFileSync(draft, Buffer.concat([Buffer.from(checksum(body)), body]), { mode: 0o600 })
    fs.renameSync(draft, file)
    removeUnused(path.dirname(file))
  } catch {
    fs.rm(draft, () => {})
  }
}

export class CacheFile<Content> {
  readonly #file: string
  #unsaved = 0
  #due: { readonly content: () => Content; readonly timer: NodeJS.Timeout } | undefined

  /** `id` is any text that tells this file from the others in its folder. */
  constructor(cacheDirectory: string, folder: string, id: string) {
    this.#file = path.join(cacheDirectory, folder, hash("sha1", id))
  }

  /** Nothing if the file is absent, damaged or from another build. */
  load(): Content | undefined {
    return loadCache(this.#file) as Content | undefined
  }

  /** After this share of the content, from 0 to 1, was worked out anew. */
  noteWork(share: number, content: () => Content): void {
    this.#unsaved += share
    if (this.#unsaved <= SAVE_AT) return
    clearTimeout(this.#due?.timer)
    this.#due = { content, timer: this.#flushInPause() }
  }

  /** A call that works in slices lets timers run between them, which is no pause. */
  #flushInPause(): NodeJS.Timeout {
    const before = performance.eventLoopUtilization()
    return setTimeout(() => {
      const { idle, active } = performance.eventLoopUtilization(before)
      if (this.#due && active > idle) this.#due = { ...this.#due, timer: this.#flushInPause() }
      else this.flush()
    }, PAUSE_MILLISECONDS).unref()
  }

  /** Writes the file now, if that is due. */
  flush(): void {
    if (this.#due === undefined) return
    const { content, timer } = this.#due
    clearTimeout(timer)
    this.#due = undefined
    this.#unsaved = 0
    saveCache(this.#file, content())
  }
}
