import { describe, expect, it } from 'vitest'
import recorded from '../../../fixtures/hcl-expressions.json'
import { describeOrigin, evaluateText } from '../../testing/expression-scope'
import { toPlanValue } from './plain'

describe('expressions that Terraform evaluated', () => {
  const local = evaluateText(JSON.stringify(recorded.locals))

  const callsProvider = ({ expression }) => expression.startsWith('provider::')

  it.each(recorded.cases.filter(callsProvider))('leaves $expression to the provider', ({ expression }) => {
    expect(describeOrigin(evaluateText(expression).origin)).toBe(`opaque:${expression.split('(')[0]}`)
  })

  it.each(recorded.cases.filter((each) => !callsProvider(each)))(
    '$group: $expression',
    ({ expression, terraform }) => {
      expect(toPlanValue(evaluateText(expression, { local }))).toEqual(JSON.parse(terraform))
    },
  )
})
