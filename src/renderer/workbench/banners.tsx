import { Info, RefreshCw, TriangleAlert, X, type LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Notice } from '../../core/analysis/analysis'
import type { Comparison } from '../../core/comparison/comparison'
import type { Result } from '../../ipc/messages'
import { run } from '../actions/commands'
import { showComparison } from '../actions/documents'
import { IconButton } from '../controls/button'
import { Prose } from '../controls/prose'
import { usePlan } from '../state/plan-context'
import { useSession } from '../state/session'

/** What has just changed, and what this input cannot tell. One notice shows at a time, the gravest first. */
export function Banners(): ReactNode {
  const { document, overview } = usePlan()
  const news = useSession((session) => session.news)
  const [all, setAll] = useState(false)
  const [dismissed, setDismissed] = useState<readonly string[]>([])
  const warnings = useSession((session) => session.startup?.warnings) ?? []
  const notices = [...overview.notices, ...warnings.map((text): Notice => ({ level: 'warning', text }))]
    .filter(({ text }) => !dismissed.includes(text))
    .toSorted((a, b) => b.level.localeCompare(a.level) || Number(!a.remedy) - Number(!b.remedy))
  return (
    <div className="banners">
      {news && <News news={news} />}
      {notices.slice(0, all ? undefined : 1).map(({ level, text, remedy }) => (
        <Banner
          key={text}
          tone={level}
          icon={level === 'warning' ? TriangleAlert : Info}
          text={text}
          onDismiss={() => setDismissed([...dismissed, text])}
        >
          {remedy && document.amendable && (
            <>
              <Action name="Add sources…" onClick={() => run('add-sources')} />
              <Action name="Add graph…" onClick={() => run('add-graph')} />
            </>
          )}
          {!all && notices.length > 1 && (
            <Action name={`${notices.length - 1} more`} onClick={() => setAll(true)} />
          )}
        </Banner>
      ))}
    </div>
  )
}

function dismissNews(): void {
  useSession.setState({ news: undefined })
}

function News({ news }: { readonly news: Result<Comparison> }): ReactNode {
  const { origin } = usePlan().document
  if (!news.ok) {
    const text = `The file has changed on disk and cannot be read, so this is the earlier plan. ${news.failure.message}`
    return <Banner tone="warning" icon={TriangleAlert} text={text} onDismiss={dismissNews} />
  }
  const lead = origin === 'directory' ? 'Planned again.' : 'The file changed on disk and was reloaded.'
  const compare = (): void =>
    showComparison({ comparison: news.value, from: 'the last plan', to: 'this plan' })
  return (
    <Banner tone="news" icon={RefreshCw} text={`${lead} ${news.value.headline}`} onDismiss={dismissNews}>
      <Action name="Show what changed" onClick={compare} />
    </Banner>
  )
}

interface BannerProps {
  readonly tone: 'info' | 'warning' | 'news'
  readonly icon: LucideIcon
  readonly text: string
  readonly onDismiss: () => void
  readonly children?: ReactNode
}

function Banner({ tone, icon: Icon, text, onDismiss, children }: BannerProps): ReactNode {
  return (
    <div className={`banner ${tone}`} role="status">
      <Icon aria-hidden size={14} />
      <p>
        <Prose text={text} />
      </p>
      {children}
      <IconButton icon={X} label="Dismiss" onClick={onDismiss} />
    </div>
  )
}

function Action({ name, onClick }: { readonly name: string; readonly onClick: () => void }): ReactNode {
  return (
    <button type="button" className="link" onClick={onClick}>
      {name}
    </button>
  )
}
