import { app, session } from 'electron'
import { PAGE_ORIGIN } from './page-protocol'

/** Keeps the app off the network and the page where it is. Must run before the app is ready. */
export function lockDown(): void {
  // Chromium's own services bypass the request filter below, but not the resolver.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.commandLine.appendSwitch('no-proxy-server')

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })

  app.once('ready', () => {
    const { defaultSession } = session
    // The spell checker downloads its dictionaries.
    defaultSession.setSpellCheckerEnabled(false)
    defaultSession.setSpellCheckerLanguages([])
    defaultSession.setPermissionCheckHandler(() => false)
    defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
    defaultSession.on('will-download', (event) => event.preventDefault())
    defaultSession.webRequest.onBeforeRequest(({ url }, answer) => {
      answer({ cancel: !url.startsWith(`${PAGE_ORIGIN}/`) })
    })
  })
}
