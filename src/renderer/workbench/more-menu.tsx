import { Ellipsis } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import type { Command } from '../../ipc/messages'
import { run } from '../actions/commands'
import { editPlanOptions } from '../actions/directories'
import { revealValues } from '../actions/opening'
import { Keys } from '../controls/button'
import { usePlan } from '../state/plan-context'

export function MoreMenu(): ReactNode {
  const { document, overview } = usePlan()
  const { amendable, origin, valuesRevealed } = document
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button quiet icon" aria-label="More">
        <Ellipsis aria-hidden size={15} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="end" sideOffset={6}>
          <Item command="open-file" name="Open a plan…" shortcut="Mod+O" />
          <Item command="open-directory" name="Plan a directory…" shortcut="Mod+Shift+O" />
          <Item command="history" name="History" shortcut="Mod+Y" />
          <DropdownMenu.Separator />
          {origin === 'directory' && (
            <DropdownMenu.Item onSelect={() => void editPlanOptions()}>Plan options…</DropdownMenu.Item>
          )}
          {amendable && !overview.plan.hasSources && (
            <>
              <Item command="add-sources" name="Add sources…" />
              <Item command="add-graph" name="Add graph…" />
            </>
          )}
          {amendable && (overview.plan.valuesWithheld || valuesRevealed) && (
            <DropdownMenu.Item onSelect={() => void revealValues(!valuesRevealed)}>
              {valuesRevealed ? 'Hide values' : 'Reveal values'}
            </DropdownMenu.Item>
          )}
          <Item command="shortcuts" name="Keyboard shortcuts" shortcut="Mod+/" />
          <Item command="close-plan" name="Close the plan" shortcut="Mod+W" />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

interface ItemProps {
  readonly command: Command
  readonly name: string
  readonly shortcut?: string
}

function Item({ command, name, shortcut }: ItemProps): ReactNode {
  return (
    <DropdownMenu.Item onSelect={() => run(command)}>
      {name}
      {shortcut && <Keys shortcut={shortcut} />}
    </DropdownMenu.Item>
  )
}
