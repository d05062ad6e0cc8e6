import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'

export interface Choice<Value> {
  readonly value: Value
  readonly label: string
  readonly disabled?: boolean
}

interface ChoicesProps<Value> {
  readonly label: string
  readonly value: Value
  readonly choices: readonly Choice<Value>[]
  readonly onChange: (value: Value) => void
}

/** A few choices, side by side. */
export function Segmented<Value>({ label, value, choices, onChange }: ChoicesProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      orientation="horizontal"
      value={positionOf(value, choices)}
      onValueChange={(position) => chooseAt(position, choices, onChange)}
    >
      {choices.map((choice, position) => (
        <RadioGroup.Item key={choice.label} value={String(position)} disabled={choice.disabled}>
          {choice.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  )
}

export function Select<Value>({ label, value, choices, onChange }: ChoicesProps<Value>): ReactNode {
  return (
    <select
      aria-label={label}
      value={positionOf(value, choices)}
      onChange={({ target }) => chooseAt(target.value, choices, onChange)}
    >
      {choices.map((choice, position) => (
        <option key={position} value={position} disabled={choice.disabled}>
          {choice.label}
        </option>
      ))}
    </select>
  )
}

function positionOf<Value>(value: Value, choices: readonly Choice<Value>[]): string {
  return String(choices.findIndex((choice) => choice.value === value))
}

function chooseAt<Value>(
  position: string,
  choices: readonly Choice<Value>[],
  choose: (value: Value) => void,
): void {
  const choice = choices[Number(position)]
  if (choice) choose(choice.value)
}

interface CheckboxProps {
  readonly checked: boolean | undefined
  readonly onChange: (checked: boolean) => void
  readonly children: ReactNode
}

export function Checkbox({ checked = false, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  )
}

/** A caption for controls that carry their own accessible names. */
export function Field({
  name,
  children,
}: {
  readonly name: string
  readonly children: ReactNode
}): ReactNode {
  return (
    <div className="field">
      <span className="field-name">{name}</span>
      <div className="field-controls">{children}</div>
    </div>
  )
}
