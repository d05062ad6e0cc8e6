import './styles/theme.css'
import './styles/base.css'
import './controls/controls.css'
import { createRoot } from 'react-dom/client'
import { connect } from './actions/connect'
import { App } from './app'
import { followTheme } from './state/theme'

followTheme()
void connect()

const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
