// The one rule engine. A rule looks at a context, such as a parsed query or an item, and reports what is wrong.
import type { Diagnostic, Severity } from "./diagnostic.ts"

/** What a rule says about one fault. The severity and the fix are the rule's own unless they are given here. */
export type Report = Omit<Diagnostic, "rule" | "severity" | "fix"> & {
  readonly severity?: Severity | undefined
  readonly fix?: string | undefined
  /** The definitions allow the fault, and nothing suggests that the data has it. */
  readonly isRemoteRisk?: boolean | undefined
}

/** What the docs say of a rule. */
export interface RuleInfo {
  readonly id: string
  /** The worst that it reports. */
  readonly severity: Severity
  /** What it finds, for the docs. */
  readonly finds: string
  readonly fix: string
}

export interface Rule<Context, Reported extends Report = Report> extends RuleInfo {
  readonly check: (context: Context) => Iterable<Reported>
}

/** Completes a report with its rule's id, and with the rule's severity and fix unless it has its own. */
export const toDiagnostic = <Reported extends Report>(
  { id, severity, fix }: RuleInfo,
  report: Reported,
): Reported & Diagnostic => ({ ...report, rule: id, severity: report.severity ?? severity, fix: report.fix ?? fix })

/** Each rule is stopped after `maxPerRule` reports. */
export const runRules = <Context, Reported extends Report>(
  rules: ReadonlyArray<Rule<Context, Reported>>,
  context: Context,
  maxPerRule: number = Infinity,
): Array<Reported & Diagnostic> => {
  const diagnostics: Array<Reported & Diagnostic> = []
  for (const rule of rules) {
    const limit = diagnostics.length + maxPerRule
    for (const report of rule.check(context)) if (diagnostics.push(toDiagnostic(rule, report)) >= limit) break
  }
  return diagnostics
}
