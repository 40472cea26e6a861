import { expect, it } from "vitest"
import { memoizeBriefly } from "../../../../src/core/base/collections.ts"

it("keeps a result with its object, where no comparison, copy or JSON sees it", () => {
  let calls = 0
  const numbered = memoizeBriefly((list: Array<string>) =>
    list.length === 0 ? undefined : `${list.join()} ${++calls}`,
  )
  const [list, empty] = [["a"], []]
  expect([list, list, [...list], empty, empty].map(numbered)).toEqual(["a 1", "a 1", "a 2", undefined, undefined])
  expect(list).toStrictEqual(["a"])
  expect(JSON.stringify(list)).toBe('["a"]')
})
