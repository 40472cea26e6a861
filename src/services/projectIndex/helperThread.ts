import { parentPort } from "node:worker_threads"
import type { ItemContent } from "../../core/project/items/build.ts"
import type { Detail } from "./detail.ts"
import type { MetadataToRead } from "./ReadAhead.ts"
import type { ScreenJob } from "./screenAhead.ts"
import { statAll, type StatJob } from "./StatAhead.ts"

/** Answered with what the files hold. Both ways it is JSON, which is quicker than a structured clone. */
interface ReadJob {
  readonly files: string
  readonly detail: Detail
  readonly root: string
}

export type Job = StatJob | ReadJob | ScreenJob

/** The helper thread's program. It serves one call, so all its jobs have the same `root` and `detail`. */
const serve = (): void => {
  let reader: Promise<(file: MetadataToRead) => ItemContent> | undefined
  const readAll = async ({ files, detail, root }: ReadJob): Promise<void> => {
    reader ??= import("./detail.ts").then(({ loadMetadataReader }) => loadMetadataReader(detail, root))
    const read = await reader
    parentPort?.postMessage(JSON.stringify((JSON.parse(files) as Array<MetadataToRead>).map(read)))
  }
  let screener: Promise<(job: ScreenJob) => void> | undefined
  const screenAll = async (job: ScreenJob): Promise<void> => {
    screener ??= import("./screenAhead.ts").then(({ screenJobRunner }) => screenJobRunner(job.root))
    const screen = await screener
    screen(job)
  }
  parentPort?.on("message", (job: Job) => {
    if ("files" in job) void readAll(job)
    else if ("folders" in job) statAll(job)
    else void screenAll(job)
  })
}

/** One object, so that a bundler keeps `serve`, which only the thread calls after importing `url`. */
export const helperThread = { url: import.meta.url, serve }
