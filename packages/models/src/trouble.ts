import { isCoachError, messageOf } from "@skills-coach/core";

export interface Trouble {
  /**
   * `lasting` will fail every request, as a bad key does. `rejected` will fail this one again.
   * `strain` is a rate limit or an overload, `unreachable` a server that is not there, and `passing` the rest.
   */
  kind: "lasting" | "rejected" | "strain" | "unreachable" | "passing";
  /** How long the provider asks us to wait. */
  waitMs?: number;
  /** The provider may have done the work, though no reply came of it. */
  mayBeBilled: boolean;
  /** The innermost cause, which the SDKs hide behind "Connection error." */
  message: string;
}

/** Retry-After holds seconds or a date. Both large providers may also send milliseconds. */
function askedWait(headers?: Headers): number | undefined {
  const [precise, standard] = [headers?.get("retry-after-ms"), headers?.get("retry-after")];
  const readings = [
    precise && Number(precise),
    standard && Number(standard) * 1000,
    standard && Date.parse(standard) - Date.now(),
  ];
  const wait = readings.find((reading) => Number.isFinite(reading));
  return typeof wait === "number" ? Math.max(0, wait) : undefined;
}

/** What an SDK's error means for the request and for the run. */
export function troubleOf(error: unknown): Trouble {
  const { status, headers, cause = error } = Object(error);
  const message = messageOf(cause) || messageOf(error);
  const waitMs = askedWait(headers);
  const is = (kind: Trouble["kind"]) => ({
    kind,
    waitMs,
    message,
    mayBeBilled: kind !== "unreachable" && (status === undefined || [408, 504].includes(status)),
  });

  if (isCoachError(cause)) return is("rejected");
  // OpenRouter answers 403 to a single input that its moderation flags.
  if (status === 403 && /moderation|flagged/i.test(message)) return is("rejected");
  if ([401, 402, 403, 404].includes(status)) return is("lasting");
  if (/credit balance|current quota|insufficient_quota|billing_hard_limit/i.test(`${message} ${cause.code}`))
    return is("lasting");
  if ([429, 503, 529].includes(status)) return is("strain");
  if (status < 500 && ![408, 409].includes(status)) return is("rejected");
  return is(["ECONNREFUSED", "ENOTFOUND"].includes(cause.code) ? "unreachable" : "passing");
}
