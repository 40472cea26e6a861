import { expect, it } from "vitest"
import { makeScreener } from "../../../../../src/core/analysis/rules/screening.ts"

it("tells files of one length apart, also when the caller reuses its Buffer", () => {
  const screen = makeScreener()
  const reused = Buffer.alloc(20)
  const texts = ["<p>Hello</p>", "<p>%%Name%%</p>", "<<<<<<< HEAD", "<p>Hello</p>"]
  expect(texts.map((text) => screen(reused.fill(text.padEnd(20)), "code"))).toEqual([
    { isSound: true, mayHoldCode: false },
    { isSound: true, mayHoldCode: true },
    { isSound: false, mayHoldCode: false },
    { isSound: true, mayHoldCode: false },
  ])
})

it.each([
  ['{"EmailSubject": "Hello", "ExclusionFilter": ""}', false],
  ['{"EmailSubject": "Hello %%Name%%"}', true],
  ['{"EmailSubject": "Hello \\u0025\\u0025Name\\u0025\\u0025"}', true],
  ['{"EmailSubject": "SET\\n@name = 1"}', true],
  ['{"exclusionFilter" : "RowCount(x"}', true],
])("sees whether the settings %s may hold code", (json, expected) => {
  expect(makeScreener()(Buffer.from(json), "settings").mayHoldCode).toBe(expected)
})

it("counts an asset that places another as code, and a send of it as none", () => {
  const json = Buffer.from('{"r__asset_key": "Footer"}')
  expect([makeScreener()(json, "asset").mayHoldCode, makeScreener()(json, "settings").mayHoldCode]).toEqual([
    true,
    false,
  ])
})
