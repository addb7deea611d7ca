// Some agents run the hooks in another's settings, each in a dialect of its own.
import type { HookCall, HookRequest, HostAdapter } from './adapter.js';

export interface Guest {
  adapter: HostAdapter;
  /** Whether this call comes from it. */
  sent(request: HookRequest): boolean;
}

/** `own`, but a call from one of `guests` is read and answered by that one's adapter. The first that fits is taken. */
export function withGuests(own: HostAdapter, guests: readonly Guest[]): HostAdapter {
  const senderOf = (call: HookCall | undefined): HostAdapter =>
    guests.find(({ adapter }) => adapter.name === call?.sender)?.adapter ?? own;
  return {
    name: own.name,
    questionTools: [own, ...guests.map(({ adapter }) => adapter)].flatMap(({ questionTools }) => questionTools ?? []),
    decode(request) {
      const guest = guests.find(({ sent }) => sent(request))?.adapter;
      const call = (guest ?? own).decode(request);
      return guest && call ? { ...call, sender: guest.name } : call;
    },
    canAsk: (call) => senderOf(call).canAsk(call),
    canTell: (call) => senderOf(call).canTell(call),
    canNotify: (call) => senderOf(call).canNotify?.(call) ?? true,
    lastReply: (tail, call) => senderOf(call).lastReply?.(tail, call),
    encode: (answer, call, request) =>
      (guests.find(({ sent }) => !call && request && sent(request))?.adapter ?? senderOf(call)).encode(
        answer,
        call,
        request,
      ),
  };
}
