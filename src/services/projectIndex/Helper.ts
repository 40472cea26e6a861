import nodeModule from "node:module"
import { availableParallelism } from "node:os"
import { dirname } from "node:path"
import { Worker } from "node:worker_threads"
import * as Option from "effect/Option"
import type { Job } from "./helperThread.ts"

const PROGRAM = `import("node:worker_threads").then(async ({ workerData }) => (await import(workerData)).helperThread.serve())`

/** A thread does not inherit Node's compile cache. The variable names the parent of the cache's folder. */
const compileCacheSetting = (): NodeJS.ProcessEnv => {
  const folder = (nodeModule as Partial<typeof nodeModule>).getCompileCacheDir?.()
  return folder === undefined ? {} : { NODE_COMPILE_CACHE: dirname(folder) }
}

/**
 * A second thread that takes work off one call, and starts with its first job. Nothing waits for it, so one that is
 * slow, fails or never starts costs only time.
 */
export class Helper {
  readonly #programUrl: string | undefined
  /** None if the system gave no thread. */
  #worker: Option.Option<Worker> | undefined
  #onReply: (reply: string) => void = () => {}

  /** Without a program it does nothing. */
  constructor(programUrl: string | undefined) {
    this.#programUrl = programUrl
  }

  /** Jobs are done in their order. */
  send(job: Job): void {
    // An app that bundles the program into its own file must not be started a second time.
    if (!this.#programUrl?.includes("helperThread") || availableParallelism() < 2) return
    this.#worker ??= Option.liftThrowable(() => this.#start())()
    if (Option.isSome(this.#worker)) this.#worker.value.postMessage(job)
  }

  listen(onReply: (reply: string) => void): void {
    this.#onReply = onReply
  }

  stop(): void {
    this.#onReply = () => {}
    if (this.#worker && Option.isSome(this.#worker)) void this.#worker.value.terminate()
  }

  #start(): Worker {
    return new Worker(PROGRAM, {
      eval: true,
      workerData: this.#programUrl,
      env: compileCacheSetting(),
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
      .on("error", () => {})
      .on("message", (reply: string) => this.#onReply(reply))
  }
}
