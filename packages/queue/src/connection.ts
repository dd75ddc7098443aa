import { isIP } from "node:net";
import { CoachError, hidePassword, messageOf } from "@skills-coach/core";
import { Redis } from "ioredis";

function readAddress(text: string) {
  try {
    const url = new URL(text);
    const db = Number(url.pathname.slice(1));
    const [, secure] = /^(?:redis|valkey)(s?):$/.exec(url.protocol) ?? [];
    if (secure === undefined || !url.hostname || !Number.isInteger(db) || url.search) throw new Error();
    const host = url.hostname.replace(/^\[|\]$/g, "");
    return {
      ...{ host, db, port: Number(url.port || 6379) },
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      tls: secure ? { servername: isIP(host) ? undefined : host } : undefined,
    };
  } catch {
    throw new CoachError(
      "input",
      "--queue takes redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS. Percent-encode the password's symbols.",
    );
  }
}

function adviceOn(cause: string): string {
  if (/NOAUTH|WRONGPASS|NOPERM/.test(cause)) return "Check the user and the password in its address.";
  if (/certificate/i.test(cause)) return "Name its certificate authority's file in NODE_EXTRA_CA_CERTS.";
  return "Check that the server runs there, and that rediss:// is used if and only if it speaks TLS.";
}

/** The first attempt has to succeed. After that the connection mends itself, and commands wait for it. */
export async function connect(url: string): Promise<Redis> {
  const address = readAddress(url);
  let wasReached = false;
  const client = new Redis({
    ...address,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    socketTimeout: 120_000,
    retryStrategy: (attempt) => (wasReached ? Math.min(2000, 100 * attempt) : null),
  });
  let firstError: unknown;
  client.on("error", (error) => {
    firstError ??= error;
  });
  const silence = setTimeout(() => client.stream.destroy(new Error("it does not answer")), 10_000);
  try {
    await client.connect();
    await client.ping();
    // A database that does not exist is only reported, and the first is then used in its place.
    if (firstError) throw firstError;
  } catch (error) {
    client.disconnect();
    const cause = messageOf(firstError ?? error) || Object(firstError).code;
    throw new CoachError(
      "model",
      `The queue at ${hidePassword(url)} can't be used (${cause}). ${adviceOn(cause)}`,
    );
  } finally {
    clearTimeout(silence);
  }
  wasReached = true;
  return client;
}
