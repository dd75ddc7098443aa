export const noNetwork =
  /name resolution|Name or service not known|nodename nor servname|\bENOTFOUND|EAI_AGAIN|E(CONNREFUSED|NETUNREACH)|Network is unreachable|Connection refused|Max retries exceeded|ConnectionError|urlopen error|fetch failed|not resolve|Blocked by the sandbox/i;

export const notFound =
  /No such file|not found|(does not|doesn't|not) exist|ENOENT|not a (valid )?(file|directory)|cannot (find|open|read)|can't open|no \S+( \S+){0,3} found|missing/i;
