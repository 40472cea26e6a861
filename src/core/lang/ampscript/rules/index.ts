import type { RuleInfo } from "../../../base/rule.ts"
import { argumentCount } from "./argumentCount.ts"
import { argumentValue } from "./argumentValue.ts"
import { badWrite } from "./badWrite.ts"
import type { AmpscriptRule } from "./context.ts"
import { injection } from "./injection.ts"
import { loop } from "./loop.ts"
import { outsideBlock } from "./outsideBlock.ts"
import { syntax } from "./syntax.ts"
import { uncheckedRow } from "./uncheckedRow.ts"
import { unknownAttribute } from "./unknownAttribute.ts"
import { unknownFunction } from "./unknownFunction.ts"
import { unretrievedField } from "./unretrievedField.ts"
import { unsetVariable } from "./unsetVariable.ts"
import { unusedResult } from "./unusedResult.ts"
import { valueType } from "./valueType.ts"
import { wrongContext } from "./wrongContext.ts"

/** The rules that hold whoever the content is sent to. */
export const CONTENT_RULES: ReadonlyArray<AmpscriptRule> = [
  syntax,
  outsideBlock,
  unknownFunction,
  argumentCount,
  argumentValue,
  valueType,
  uncheckedRow,
  unretrievedField,
  unusedResult,
  loop,
  unsetVariable,
  wrongContext,
  badWrite,
  injection,
]

export const AMPSCRIPT_RULES: ReadonlyArray<RuleInfo> = [...CONTENT_RULES, unknownAttribute]
