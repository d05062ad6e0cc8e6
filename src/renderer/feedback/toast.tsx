import { useEffect, type ReactNode } from 'react'
import { useSession } from '../state/session'

const SHOWN_FOR = 2500

export function Toast(): ReactNode {
  const toast = useSession((session) => session.toast)
  useEffect(() => {
    if (!toast) return undefined
    const timer = setTimeout(() => useSession.setState({ toast: undefined }), SHOWN_FOR)
    return () => clearTimeout(timer)
  }, [toast])
  return <div role="status">{toast && <p className="toast">{toast.text}</p>}</div>
}
