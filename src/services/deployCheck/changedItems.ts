/** Of the items that are both retrieved and live, those that differ, and on which side they changed. */
import * as Effect from "effect/Effect"
import type { Change } from "../../core/analysis/diff/change.ts"
import { changesBetweenVersions } from "../../core/analysis/drift/compare.ts"
import type { LiveWrite } from "../../core/analysis/drift/lastHad.ts"
import type { DriftRow } from "../../core/analysis/drift/result.ts"
import { identityOf, type ItemVersion } from "../../core/mcdev/deploy/itemVersion.ts"
import { selectionsOfItems } from "../../core/mcdev/deploy/writes.ts"
import type { DriftRequest } from "../DeployCheck.ts"
import { MarketingCloud } from "../MarketingCloud.ts"
import { mapInSlices } from "../slices.ts"
import { driftAmong } from "./drift.ts"

export interface Difference extends Pick<DriftRow, "status" | "changedIn"> {
  readonly version: ItemVersion
  readonly copy?: ItemVersion
}

const ACTIVITY = "Comparing with the server"

const changesIn = ({ sent, live }: LiveWrite): Array<Change> => changesBetweenVersions(sent as ItemVersion, live)

const touchesCode = (changes: ReadonlyArray<Change>): boolean => changes.some(({ kind }) => kind === "code-changed")

/**
 * `pairs` hold each copy with the live item as mcdev formats it. A copy that was written by hand may never have been
 * formatted, so where the code differs, the live item is also read as it is.
 */
export const changedItems = Effect.fnUntraced(function* (
  { project, unit }: DriftRequest,
  pairs: ReadonlyArray<LiveWrite>,
) {
  const compared = yield* mapInSlices(pairs, ACTIVITY, (formatted) => ({ formatted, changes: changesIn(formatted) }))
  const differing = compared.filter(({ changes }) => changes.length > 0)
  const withOtherCode = differing.filter(({ changes }) => touchesCode(changes)).map(({ formatted }) => formatted.live)
  const selections = selectionsOfItems(withOtherCode)
  const { items } = yield* MarketingCloud.use((cloud) => cloud.look({ project, unit, selections }))
  const asTheyAre = new Map(items.map((version) => [identityOf(version), version]))

  const changed = (yield* mapInSlices(differing, ACTIVITY, ({ formatted }) => {
    const unformatted = { ...formatted, live: asTheyAre.get(identityOf(formatted.live)) ?? formatted.live }
    const changes = changesIn(unformatted)
    return changes.length === 0 ? [] : [{ unformatted, shown: touchesCode(changes) ? formatted : unformatted }]
  })).flat()

  // Somebody else changed an item only if the user has had neither form of it.
  const neverHad = (writes: ReadonlyArray<LiveWrite>) =>
    Effect.map(driftAmong(project, writes), (open) => new Set(open.map(({ drift }) => drift.write)))
  const asShown = yield* neverHad(changed.map(({ shown }) => shown))
  const byOthers = yield* neverHad(changed.filter(({ shown }) => asShown.has(shown)).map((item) => item.unformatted))
  return changed.map(({ shown, unformatted }): Difference => ({
    status: "changed",
    changedIn: byOthers.has(unformatted) ? "server" : "project",
    version: shown.live,
    copy: shown.sent as ItemVersion,
  }))
})
