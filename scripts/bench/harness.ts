import { readFileSync } from "node:fs"

/** One measurement of ours beside its alternative, taken in the same run. */
export interface Row {
  readonly what: string
  readonly ours: number
  /** Default: milliseconds. */
  readonly unit?: "ms" | "MB" | "%" | "requests"
  readonly baseline?: { readonly name: string; readonly value: number }
  /** The most that `ours / baseline` may be; without a baseline, the most that `ours` may be. */
  readonly atMost?: number
}

/** A file in suites/ exports one of these as `suite`. Temporary folders are removed when the benchmark ends. */
export type Suite = () => Promise<ReadonlyArray<Row>>

export const median = (values: ReadonlyArray<number>): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN

/** Milliseconds for one run. */
export const time = async (work: () => unknown): Promise<number> => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The median of each contender's own measurement, taken in turns so that a busy moment hits all alike. */
export const interleaved = async <Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> => {
  const entries = Object.entries<() => Promise<number>>(contenders)
  const samples = entries.map((): Array<number> => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, [, measure]] of entries.entries()) samples[index]?.push(await measure())
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index] ?? [])])) as Record<
    Name,
    number
  >
}

/** The median time of repeated runs. */
export const medianTime = async (rounds: number, work: () => unknown): Promise<number> =>
  (await interleaved(rounds, { work: () => time(work) })).work

/** A process's resident memory in MB. Linux only; elsewhere NaN. */
const residentMemory =
  (field: "VmHWM" | "VmRSS") =>
  (pid: number): number =>
    process.platform === "linux"
      ? Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024
      : Number.NaN

export const peakMemory = residentMemory("VmHWM")
export const memoryNow = residentMemory("VmRSS")
