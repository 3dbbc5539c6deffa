// Tells the errors of Redis that will pass from those that will not.

/** A failover, a restart, or a server that is full or busy. */
const PASSING =
  /\b(READONLY|LOADING|MASTERDOWN|NOREPLICAS|UNBLOCKED|BUSY|OOM|MISCONF)\b|max number of clients/;

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/\b(CROSSSLOT|MOVED|CLUSTERDOWN)\b/, 'use a server with cluster mode off'],
  [/\b(WRONGPASS|NOAUTH)\b/, 'check the user and the password in the URL'],
  [
    /\b(NOPERM|ACL)\b|user executing the script/,
    `allow this user all commands that are not dangerous, as with the rules +@all -@dangerous ~tremaux-1:*`,
  ],
  [/unknown (sub)?command/i, 'use Redis 6.2 or later, or Valkey, with this command enabled'],
  [
    /self.signed certificate|unable to (verify|get local issuer)/,
    "to trust a private authority, name its certificate's file in NODE_EXTRA_CA_CERTS",
  ],
  [/\bWRONGTYPE\b/, 'delete the keys that start with tremaux-1:, which something else has written'],
];

export const isPassing = (reply: string): boolean => PASSING.test(reply);

/** The server's words, without the hash of the script that met them, and then what to change. */
export function withRemedy(reply: string): string {
  const words = reply.replace(/(,? with args| script: [\da-f]{40}).*/s, '').replace(/\.$/, '');
  const [, remedy] = REMEDIES.find(([pattern]) => pattern.test(reply)) ?? [];
  return remedy ? `${words}: ${remedy}` : words;
}
