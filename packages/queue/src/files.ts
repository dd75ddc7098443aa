import { createHash } from "node:crypto";
import type { FileTree } from "@skills-coach/core";
import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import { filesKey, type JobData, keptSeconds } from "./keys.js";

/** A tree travels as the list of its files, and the list and each file are stored under their own hash. */
type Listing = [path: string, hash: string, executable: boolean][];

const hashOf = (content: Buffer) => createHash("sha256").update(content).digest("hex");
const treeMark = "$tree";

export interface Packed {
  payload: string;
  /** The contents that the payload refers to, by hash. */
  contents: Map<string, Buffer>[];
}

const packedTrees = new WeakMap<FileTree, { hash: string; contents: Map<string, Buffer> }>();

function packTree(tree: FileTree) {
  const known = packedTrees.get(tree);
  if (known) return known;
  const contents = new Map<string, Buffer>();
  function add(content: Buffer): string {
    const hash = hashOf(content);
    contents.set(hash, content);
    return hash;
  }
  const listing: Listing = [...tree].map(([path, file]) => [path, add(file.content), file.executable]);
  const packed = { hash: add(Buffer.from(JSON.stringify(listing))), contents };
  packedTrees.set(tree, packed);
  return packed;
}

/** Plain data as JSON, with each `Map` in it taken for a file tree. */
export function pack(value: unknown): Packed {
  const contents: Packed["contents"] = [];
  const payload = JSON.stringify(value, (_, item) => {
    if (!(item instanceof Map)) return item;
    if (item.size === 0) return { [treeMark]: "" };
    const tree = packTree(item);
    contents.push(tree.contents);
    return { [treeMark]: tree.hash };
  });
  return { payload, contents };
}

/** Sends each content once. Commands keep their order, so a job that is added next finds its files. */
export function createUploader(client: Redis, run: string) {
  const sent = new Set<string>();
  return {
    async upload({ contents }: Packed): Promise<void> {
      const writes: Promise<unknown>[] = [];
      for (const [hash, content] of contents.flatMap((tree) => [...tree])) {
        if (!sent.has(hash)) writes.push(client.hset(filesKey(run), hash, content));
        sent.add(hash);
      }
      if (writes.length > 0) await Promise.all([...writes, client.expire(filesKey(run), keptSeconds)]);
    },
    /** For a server that may have lost what it had. */
    forget: () => sent.clear(),
  };
}

/** Gives plain data with its trees in place. Throws if the server no longer has them. */
export async function unpack(
  payload: string,
  fetch: (hash: string) => Promise<Buffer | null>,
): Promise<unknown> {
  async function download(hash: string): Promise<Buffer> {
    const content = await fetch(hash);
    if (!content) throw new Error(`The server lacks the file ${hash}.`);
    return content;
  }

  async function fill(tree: Map<string, unknown>, hash: string): Promise<void> {
    const listing: Listing = JSON.parse((await download(hash)).toString());
    const contents = await Promise.all(listing.map(([, file]) => download(file)));
    for (const [index, [path, , executable]] of listing.entries())
      tree.set(path, { content: contents[index], executable });
  }

  const downloads: Promise<void>[] = [];
  const value = JSON.parse(payload, (_, item) => {
    if (item?.[treeMark] === "") return new Map();
    if (!/^[\da-f]{64}$/.test(item?.[treeMark])) return item;
    const tree = new Map();
    downloads.push(fill(tree, item[treeMark]));
    return tree;
  });
  await Promise.all(downloads);
  return value;
}

/** Unpacks jobs, and downloads each content once. */
export function createUnpacker(client: Redis): (job: JobData) => Promise<unknown> {
  const cache = new LRUCache<string, Buffer>({
    maxSize: 256 * 2 ** 20,
    sizeCalculation: (content) => content.length + 200,
  });
  return ({ run, payload }) =>
    unpack(payload, async (hash) => {
      const cached = cache.get(hash);
      if (cached) return cached;
      const content = await client.hgetBuffer(filesKey(run), hash);
      if (!content || hashOf(content) !== hash) return null;
      cache.set(hash, content);
      return content;
    });
}
