// `npm start [-- PLAN | DIR]`
import { resolve } from 'node:path'
import { hasDisplay, runElectron } from '../src/launch/electron-process'
import { installPackages } from './install-packages'
import { prepareElectron, run, runCommand, runScript } from './steps'

const EXAMPLE = 'resources/examples/one-tag-replaces-database.tfplan'

const [given] = process.argv.slice(2)
// npm runs scripts in the project's folder; INIT_CWD is where the person typed the command.
const plan = given === undefined ? resolve(EXAMPLE) : resolve(process.env.INIT_CWD ?? '.', given)

await runScript(async () => {
  if (hasDisplay()) {
    const electron = prepareElectron(installPackages)
    runCommand('npm run -s build')
    console.error(`Opening ${plan}`)
    await runElectron(electron, [resolve('.'), plan])
  } else {
    console.error('There is no display to open the window on, so here is the explanation as text.\n')
    runCommand('npm run -s build:cli')
    runCommand('npm run -s build:viewer')
    run(process.execPath, ['out/cli/knockon.js', 'explain', plan])
  }
})
