import type { LucideIcon } from 'lucide-react'
import { Tooltip } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { keysOf } from './wording'

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon
  readonly look?: 'primary' | 'plain' | 'quiet' | 'danger'
}

export function Button({ icon: Icon, look = 'plain', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look}`} {...rest}>
      {Icon && <Icon aria-hidden size={14} />}
      {children}
    </button>
  )
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon
  readonly label: string
  readonly shortcut?: string
}

export function IconButton({ icon: Icon, label, shortcut, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger type="button" className="button quiet icon" aria-label={label} {...rest}>
        <Icon aria-hidden size={15} />
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {label}
          {shortcut && <Keys shortcut={shortcut} />}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}

export function Keys({ shortcut }: { readonly shortcut: string }): ReactNode {
  return <kbd>{keysOf(shortcut)}</kbd>
}
