import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { CoachError, hidePassword, messageOf } from "@skills-coach/core";
import { Redis } from "ioredis";

const tlsFiles = ["ca", "cert", "key"];

function readTlsFiles(url: string): Record<string, Buffer> {
  const files = [...new URL(url).searchParams].map(([name, path]) => {
    try {
      return [name, readFileSync(path)];
    } catch (error) {
      throw new CoachError("input", `Can't read the queue's ${name}: ${messageOf(error)}`);
    }
  });
  return Object.fromEntries(files);
}

function readAddress(text: string) {
  try {
    const url = new URL(text);
    const db = Number(url.pathname.slice(1));
    const [, secure] = /^(?:redis|valkey)(s?):$/.exec(url.protocol) ?? [];
    if (secure === undefined || !url.hostname || !Number.isInteger(db)) throw new Error();
    if ([...url.searchParams.keys()].some((name) => !secure || !tlsFiles.includes(name))) throw new Error();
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
      "--queue takes redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS, which may end in ?ca=FILE&cert=FILE&key=FILE. Percent-encode the password's symbols.",
    );
  }
}

function adviceOn(cause: string, url: string): string {
  if (/NOAUTH|WRONGPASS|NOPERM/.test(cause)) return "Check the user and the password in its address.";
  if (/cluster/.test(cause)) return "Use a server with cluster-enabled no.";
  // A server that misses a client certificate often just hangs up.
  if (
    /^\w+s:(?!.*cert=)/.test(url) &&
    /certificate required|handshake failure|ECONNRESET|EPIPE|closed/i.test(cause)
  )
    return "If it wants a client certificate, end its address with ?cert=FILE&key=FILE.";
  if (/certificate/i.test(cause))
    return "Name its certificate authority: end its address with ?ca=FILE, or set NODE_EXTRA_CA_CERTS.";
  return "Check that the server runs there, and that rediss:// is used if and only if it speaks TLS.";
}

/** Gives the client, or why the server can't be used. */
async function attempt(url: string): Promise<Redis | { cause: string }> {
  const { tls, ...address } = readAddress(url);
  let wasReached = false;
  const client = new Redis({
    ...address,
    tls: tls && { ...tls, ...readTlsFiles(url) },
    lazyConnect: true,
    maxRetriesPerRequest: null,
    socketTimeout: 120_000,
    retryStrategy: (times) => (wasReached ? Math.min(2000, 100 * times) : null),
  });
  let firstError: unknown;
  client.on("error", (error) => {
    firstError ??= error;
  });
  const silence = setTimeout(() => client.stream.destroy(new Error("it does not answer")), 10_000);
  try {
    await client.connect();
    if (/cluster_enabled:1/.test(await client.info("cluster"))) throw new Error("it is in cluster mode");
    // A database that does not exist is only reported, and the first is then used in its place.
    if (firstError) throw firstError;
  } catch (error) {
    client.disconnect();
    return { cause: messageOf(firstError ?? error) || Object(firstError).code };
  } finally {
    clearTimeout(silence);
  }
  wasReached = true;
  return client;
}

/**
 * Once it is made, the connection mends itself, and commands wait for it. With `onWait` it also waits for a server
 * that is not there yet, as at boot.
 */
export async function connect(url: string, onWait?: (message: string) => void): Promise<Redis> {
  for (let tries = 0; ; tries++) {
    const result = await attempt(url);
    if (!("cause" in result)) return result;
    const trouble = `The queue at ${hidePassword(url)} can't be used (${result.cause}).`;
    if (!onWait || !/ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|LOADING|does not answer/.test(result.cause))
      throw new CoachError("model", `${trouble} ${adviceOn(result.cause, url)}`);
    if (tries === 0) onWait(`${trouble} Waiting for it.`);
    await delay(Math.min(2000, 100 * (tries + 1)));
  }
}
