// A script can put any row into its error, so only words that are known to be no data are shown.
import { MASK } from "../../base/text/mask.ts"

/** The words of the platform's own messages about scripts. */
const PLATFORM_WORDS = `a access activity after an and are argument at attempting automation be because been but by call
  called cannot character code column conversion could data defined denied details does due duplicate during empty error
  evaluate exacttarget exception execute executing execution exist expected expired expression extension failed failure
  field file for found from function has have http https in index inner insert invalid is it javascript jint key length
  line masked member message method missing must name no not null number object occurred of on operation or out
  parameter permission primary property range reference remote request required retrieve returned row script see server
  set specified status string syntax system text the this time timed timeout to token too truncated type unable undefined
  unexpected unknown update valid value variable violation was when while with`.split(/\s+/)

const WORD = /[\p{L}\p{M}\p{N}_]+/gu
/** Such as a line or an HTTP status. */
const SMALL_NUMBER = /^\d{1,3}$/
const MASKS_IN_A_ROW = /\[masked\](?:[\s'.-]*\[masked\])+/g

/** The error of a script, without any word that neither its `code` nor the platform's messages hold. */
export const maskScriptError = (error: string, code: string): string => {
  const known = new Set([...PLATFORM_WORDS, ...(code.toLowerCase().match(WORD) ?? [])])
  return error
    .replace(WORD, (word) => (known.has(word.toLowerCase()) || SMALL_NUMBER.test(word) ? word : MASK))
    .replace(MASKS_IN_A_ROW, MASK)
}
