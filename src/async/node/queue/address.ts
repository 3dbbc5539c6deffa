import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { InputError } from '../../../core/errors.js';

export interface RedisAddress {
  /** The server, without its password. */
  readonly place: string;
  readonly options: RedisOptions;
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

/** The client is never given the URL itself, since it might read it otherwise than it was checked and printed here. */
export function readAddress(url: string): RedisAddress {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (
    !parsed?.host ||
    !/^rediss?:$/.test(parsed.protocol) ||
    !/^(\/\d*)?$/.test(parsed.pathname) ||
    parsed.hash ||
    decoded(url) === undefined
  )
    throw new InputError(
      'the queue must be a URL such as redis://host:6379, with special characters in its password percent-encoded',
    );
  const { protocol, hostname, port, username, password, pathname, searchParams } = parsed;
  const host = hostname.replace(/^\[|\]$/g, '');
  const options: RedisOptions = {
    ...Object.fromEntries(searchParams),
    ...(searchParams.has('family') && { family: Number(searchParams.get('family')) }),
    host,
    ...(port && { port: Number(port) }),
    ...((username || password) && { username: decoded(username), password: decoded(password) }),
    ...(pathname.length > 1 && { db: Number(pathname.slice(1)) }),
    // Hosted services route by the server's name, which TLS does not allow to be an address.
    ...(protocol === 'rediss:' && { tls: isIP(host) ? {} : { servername: host } }),
  };
  return { place: `${protocol}//${parsed.host}`, options };
}
