import { Recent } from '../../core/views/recent'
import type { Channel, Input } from '../../ipc/contract'
import type { Result } from '../../ipc/messages'
import type { Reply } from './bridge'
import { together } from './together'
import type { Asker } from './use-answer'

const KEPT = 16

/** The latest answers of a channel whose answers never change. One that is kept is shown in the frame of the click. */
export class KeptAnswers<Name extends Channel> implements Asker<Name> {
  private readonly kept = new Recent<Result<Reply<Name>>>(KEPT)
  private readonly underWay = new Map<string, Promise<Result<Reply<Name>>>>()

  constructor(private readonly request: (input: Input<Name>) => Promise<Result<Reply<Name>>>) {}

  known(input: Input<Name>): Result<Reply<Name>> | undefined {
    return this.kept.get(JSON.stringify(input))
  }

  ask(input: Input<Name>): Promise<Result<Reply<Name>>> {
    return together(this.fetch(input))
  }

  keep(input: Input<Name>, result: Result<Reply<Name>>): Result<Reply<Name>> {
    return result.ok ? this.kept.keep(JSON.stringify(input), result) : result
  }

  async fetch(input: Input<Name>): Promise<Result<Reply<Name>>> {
    const key = JSON.stringify(input)
    const answer = this.kept.get(key) ?? this.underWay.get(key)
    if (answer) return answer
    const asked = this.request(input)
      .then((result) => this.keep(input, result))
      .finally(() => this.underWay.delete(key))
    this.underWay.set(key, asked)
    return asked
  }
}
