import { Argument, type Command } from '@commander-js/extra-typings';
import { main } from '../../hook/main.js';
import { ADAPTERS } from '../../hosts/adapters.js';

/** The executable answers a plain `scars hook HOST` itself, without loading the command line. */
export function register(program: Command): void {
  program
    .command('hook')
    .description("answer one hook call, read from standard input (an agent's host runs this)")
    .addArgument(new Argument('<host>').choices(Object.keys(ADAPTERS)))
    .argument('[event]', 'for hosts whose payload does not name it')
    .action((host, event) => main(host, event));
}
