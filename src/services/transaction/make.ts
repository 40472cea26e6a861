import * as Effect from "effect/Effect"
import type { TransactionNeeds, TransactionService } from "../Transaction.ts"
import { needs } from "./apply.ts"
import { edit } from "./edit.ts"
import { keepWrites, keptWrites } from "./keptVersions.ts"
import { cancel, lock } from "./lock.ts"
import { observe, status } from "./observe.ts"
import { lastOutputLine, pageOfOutput } from "./output.ts"
import { beforeBuilds, createdByEdits, savedFromServer, traceBuilds } from "./provenance.ts"
import { seenByRuns } from "./seenByRuns.ts"
import { find, list } from "./store.ts"
import { undo } from "./undo.ts"
import { makeUnsettledReader } from "./unsettled.ts"

export const make = Effect.gen(function* () {
  const services = yield* needs
  const provided =
    <Args extends ReadonlyArray<unknown>, Value, Failure, Needs>(
      step: (...args: Args) => Effect.Effect<Value, Failure, Needs>,
    ) =>
    (...args: Args): Effect.Effect<Value, Failure, Exclude<Needs, TransactionNeeds>> =>
      Effect.provideContext(step(...args), services)

  const service: TransactionService = {
    lock: provided(lock),
    edit: provided(edit),
    undo: provided(undo),
    cancel: provided(cancel),
    status: provided(status),
    unsettled: provided(makeUnsettledReader()),
    find: provided(find),
    list: provided(list),
    observe: provided(observe),
    output: pageOfOutput,
    lastOutputLine,
    traceBuilds: provided(traceBuilds),
    beforeBuilds: provided(beforeBuilds),
    createdByEdits: provided(createdByEdits),
    savedFromServer: provided(savedFromServer),
    keepWrites,
    keptWrites,
    seenByRuns: provided(seenByRuns),
  }
  return service
})
