import { expect, it } from 'vitest'
import { formOf, requestOf } from './plan-form'

it('drops blank lines and nameless variables, and keeps a value as it was typed', () => {
  const form = {
    ...formOf({ directory: 'live', options: {}, variables: {} }),
    workspace: ' ',
    targets: ' module.a["x y"] \r\n\nmodule.b\n',
    variables: [
      { name: ' size ', value: ' large ' },
      { name: '', value: 'forgotten' },
    ],
  }
  expect(requestOf('live', form)).toEqual({
    directory: 'live',
    options: {
      targets: ['module.a["x y"]', 'module.b'],
      replace: [],
      variableFiles: [],
      destroy: false,
      refresh: true,
    },
    variables: { size: ' large ' },
  })
})
