// npm runs this before it packs Knockon, as it does to install it from a git URL.
import { runCommand } from './steps'

runCommand('npm run -s build')
