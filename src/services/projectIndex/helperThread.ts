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
  let read: ((file: MetadataToRead) => ItemContent) | undefined
  let screen: ((job: ScreenJob) => void) | undefined
  const run = async (job: Job): Promise<void> => {
    if ("folders" in job) {
      statAll(job)
    } else if ("files" in job) {
      read ??= await (await import("./detail.ts")).loadMetadataReader(job.detail, job.root)
      parentPort?.postMessage(JSON.stringify((JSON.parse(job.files) as Array<MetadataToRead>).map(read)))
    } else {
      screen ??= (await import("./screenAhead.ts")).screenJobRunner(job.root)
      screen(job)
    }
  }
  // Without a listener, messages wait in the port. Jobs that waited in this thread's heap would double its size.
  const takeNext = (): void => void parentPort?.once("message", (job: Job) => void run(job).then(takeNext))
  takeNext()
}

/** One object, so that a bundler keeps `serve`, which only the thread calls after importing `url`. */
export const helperThread = { url: import.meta.url, serve }
